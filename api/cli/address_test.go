package cli

import (
	"net"
	"testing"
)

func TestTheLinkUsesTheAddressThatPhonesCanReach(t *testing.T) {
	ip := likeliestForPhones([]networkAddress{
		{"docker0", net.ParseIP("172.17.0.1")},
		{"wlan0", net.ParseIP("fd00::7")},
		{"eth0", net.ParseIP("203.0.113.7")},
		{"wlan0", net.ParseIP("192.168.1.7")},
	})
	if got := urlAt(&net.TCPAddr{IP: net.IPv6zero, Port: 8080}, ip); got != "http://192.168.1.7:8080" {
		t.Errorf("listening everywhere: got %s", got)
	}
	if got := urlAt(&net.TCPAddr{IP: net.ParseIP("10.0.0.2"), Port: 9}, ip); got != "http://10.0.0.2:9" {
		t.Errorf("listening on one address: got %s", got)
	}
	if got := (settings{LAN: true}).listenAddress(); got != ":8080" {
		t.Errorf("--lan listens on %s", got)
	}
}
