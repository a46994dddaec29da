package cli

import (
	"net"
	"regexp"
)

// networkAddress is an address of this machine, and the interface that has it.
type networkAddress struct {
	device string
	ip     net.IP
}

func networkAddresses() []networkAddress {
	var found []networkAddress
	devices, _ := net.Interfaces() // with none, the start-up text says so
	for _, device := range devices {
		if device.Flags&net.FlagRunning == 0 || device.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
			continue
		}
		addresses, _ := device.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() {
				found = append(found, networkAddress{device.Name, network.IP})
			}
		}
	}
	return found
}

var virtualDevice = regexp.MustCompile(
	`(?i)^(docker|br-|veth|virbr|vmnet|vbox|vmware|virtualbox|bridge|cni|lxc|lxd|podman|zt)`)

// likeliestForPhones prefers a real device to a container's, IPv4 to IPv6, and a private address to a public one.
// With no network, it is loopback.
func likeliestForPhones(addresses []networkAddress) net.IP {
	best, bestScore := loopback, -1
	for _, address := range addresses {
		score := 0
		isReal := !virtualDevice.MatchString(address.device)
		for _, good := range []bool{isReal, address.ip.To4() != nil, address.ip.IsPrivate()} {
			score *= 2
			if good {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = address.ip, score
		}
	}
	return best
}

// urlAt returns the listener's URL. One that listens on every interface is reached at fallback.
func urlAt(listener *net.TCPAddr, fallback net.IP) string {
	address := *listener
	if address.IP.IsUnspecified() {
		address.IP = fallback
	}
	return "http://" + address.String()
}

var loopback = net.IPv4(127, 0, 0, 1)
