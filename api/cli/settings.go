package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"dicepad/api"
	"dicepad/models"
)

// settings is the table of flags. Each is also a variable: --db is DICEPAD_DB.
//
//nolint:lll // a struct tag cannot be broken
type settings struct {
	DB string `default:"dicepad.db" placeholder:"FILE|URL" help:"A SQLite file, or a postgres:// URL (default: ${default})."`

	Addr         string   `group:"Serving" placeholder:"HOST:PORT" help:"Where to listen (default: 127.0.0.1:8080, or :8080 with --lan)."`
	LAN          bool     `group:"Serving" help:"Serve the local network, and print a link and QR code for the phones at the table."`
	NoBrowser    bool     `group:"Serving" help:"At a terminal, do not open the pad in the browser."`
	RequireKey   bool     `group:"Serving" default:"true" negatable:"" help:"Ask every request for a key, as is the default. For developing an app, --no-require-key makes whatever can reach the port from this machine the owner."`
	Signup       bool     `group:"Serving" help:"Let anyone make a household."`
	PublicURL    string   `group:"Serving" placeholder:"URL" help:"Where others reach this server, for links."`
	TrustedProxy []string `group:"Serving" placeholder:"ADDRESS" help:"Addresses or CIDR ranges whose X-Forwarded-For is believed."`
	CORSOrigin   []string `group:"Serving" placeholder:"ORIGIN" help:"Origins whose pages may call the API. '*' is all."`
	Backups      string   `group:"Serving" placeholder:"DIR|off" help:"An existing folder for the backups of a SQLite database, or off (default: the database's path plus .backups)."`
	RateLimit    float64  `group:"Serving" default:"100" placeholder:"N" help:"Requests a second for each household, or address without a key; 0 turns all rate limits off (default: ${default})."`
}

// defaultPort is a variable so that the tests' build can take any free one.
var defaultPort = "8080"

func (s settings) listenAddress() string {
	if s.LAN {
		return cmp.Or(s.Addr, ":"+defaultPort)
	}
	return cmp.Or(s.Addr, "127.0.0.1:"+defaultPort)
}

// fixesLAN reports whether the operator has said who can reach the server, so that no owner may say otherwise.
func (s settings) fixesLAN() bool {
	return s.Addr != "" || s.LAN || s.isPublic() || models.IsPostgres(s.DB)
}

// isPublic reports whether a flag suggests a proxy or the open web.
func (s settings) isPublic() bool { return s.Signup || s.PublicURL != "" || len(s.TrustedProxy) > 0 }

func (s settings) apiConfig() (config api.Config, err error) {
	config = api.Config{Keyless: !s.RequireKey, Signup: s.Signup, RateLimit: s.RateLimit, Version: version()}
	if s.RateLimit < 0 || math.IsNaN(s.RateLimit) {
		return config, fmt.Errorf("--rate-limit takes 0 or more, not %v", s.RateLimit)
	}
	if s.PublicURL != "" {
		if config.PublicURL, err = parseOrigin("--public-url", s.PublicURL); err != nil {
			return config, err
		}
	}
	for _, origin := range s.CORSOrigin {
		if origin = strings.TrimSpace(origin); origin != "*" {
			if origin, err = parseOrigin("--cors-origin", origin); err != nil {
				return config, err
			}
		}
		config.CORSOrigins = append(config.CORSOrigins, origin)
	}
	for _, text := range s.TrustedProxy {
		proxy, err := parseRange(strings.TrimSpace(text))
		if err != nil {
			return config, fmt.Errorf("--trusted-proxy takes an address or a range such as 10.0.0.0/8, not %q", text)
		}
		config.TrustedProxies = append(config.TrustedProxies, proxy)
	}
	if config.Keyless && (s.isPublic() || slices.Contains(config.CORSOrigins, "*")) {
		return config, errors.New("--no-require-key, or DICEPAD_REQUIRE_KEY=false, would make strangers the owner " +
			"beside --signup, --public-url, --trusted-proxy or --cors-origin '*'")
	}
	return config, nil
}

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

// parseOrigin writes an origin as a browser sends it.
func parseOrigin(flag, text string) (string, error) {
	address, err := url.Parse(strings.ToLower(strings.TrimSuffix(text, "/")))
	if err != nil || address.Scheme == "" || address.Host == "" || strings.Contains(address.Host, "*") ||
		*address != (url.URL{Scheme: address.Scheme, Host: address.Host}) {
		return "", fmt.Errorf("%s takes a scheme and a host with no path, "+
			"such as https://dice.example.org, not %q", flag, text)
	}
	return strings.TrimSuffix(address.String(), defaultPorts[address.Scheme]), nil
}

func parseRange(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Unmap().Prefix(address.Unmap().BitLen())
	}
	return netip.ParsePrefix(text)
}
