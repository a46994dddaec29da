package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"regexp"
	"strings"

	"dicepad/models"
)

// lanKeyPath is beside a SQLite database, and otherwise in the working folder.
func lanKeyPath(store *models.Store) string {
	if models.IsPostgres(store.Location) {
		return "dicepad.lan-key"
	}
	return store.Location + ".lan-key"
}

// lanKey returns the play key of the printed link. It is the one key that is kept
// in the clear, so that the link still works after a restart. Once revoked, it is replaced.
func lanKey(ctx context.Context, store *models.Store) (string, error) {
	path := lanKeyPath(store)
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot read the key for the link: %w", err)
	}
	secret := strings.TrimSpace(string(saved))
	_, key, err := store.Authenticate(ctx, secret)
	if err == nil && key.Role == models.Play {
		return secret, os.Chmod(path, 0o600)
	} else if err != nil && !models.HasCode(err, models.Unauthorized) {
		return "", err
	}

	if _, secret, err = store.Home().CreateKey(models.Key{Role: models.Play, Label: "Phones at the table"}); err != nil {
		return "", err
	}
	_ = os.Remove(path) // writing to a file that exists would keep its mode
	if err := os.WriteFile(path, []byte(secret+"\n"), 0o600); err != nil {
		return "", fmt.Errorf("cannot keep the key for the link: %w", err)
	}
	return secret, nil
}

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

var virtualDevice = regexp.MustCompile(`(?i)^(docker|br-|veth|virbr|vmnet|vbox|vmware|virtualbox|bridge|cni|lxc|lxd|podman|zt)`)

// likeliestForPhones prefers a real device to a container's, IPv4 to IPv6, and a private address to a public one.
func likeliestForPhones(addresses []networkAddress) (best net.IP) {
	bestScore := -1
	for _, address := range addresses {
		score := 0
		for _, good := range []bool{!virtualDevice.MatchString(address.device), address.ip.To4() != nil, address.ip.IsPrivate()} {
			if score *= 2; good {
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

func lanURL(listener *net.TCPAddr) string {
	if ip := likeliestForPhones(networkAddresses()); ip != nil {
		return urlAt(listener, ip)
	}
	return urlAt(listener, loopback)
}
