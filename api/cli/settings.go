package cli

import (
	"errors"
	"fmt"
	"math"
	"net/netip"
	"net/url"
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
	RequireKey   bool     `group:"Serving" help:"Ask for a key even of requests from this machine."`
	Signup       bool     `group:"Serving" help:"Let anyone make a household. Implies --require-key."`
	PublicURL    string   `group:"Serving" placeholder:"URL" help:"Where others reach this server, for links. Implies --require-key."`
	TrustedProxy []string `group:"Serving" placeholder:"ADDRESS" help:"Addresses or CIDR ranges whose X-Forwarded-For is believed. Implies --require-key."`
	CORSOrigin   []string `group:"Serving" placeholder:"ORIGIN" help:"Origins whose pages may call the API. '*' is all, and implies --require-key."`
	Backups      string   `group:"Serving" placeholder:"DIR" help:"Keep a checked copy of a SQLite database there, at the start and once a day if it has changed. The newest 14 stay."`
	RateLimit    float64  `group:"Serving" default:"100" placeholder:"N" help:"Requests a second for each household, or address without a key; 0 turns all rate limits off (default: ${default})."`
}

func (s settings) listenAddress() string {
	switch {
	case s.Addr != "":
		return s.Addr
	case s.LAN:
		return ":8080"
	default:
		return "127.0.0.1:8080"
	}
}

func (s settings) apiConfig() (config api.Config, err error) {
	config = api.Config{RequireKey: s.RequireKey, Signup: s.Signup, RateLimit: s.RateLimit}
	if s.RateLimit < 0 || math.IsNaN(s.RateLimit) {
		return config, fmt.Errorf("--rate-limit takes 0 or more, not %v", s.RateLimit)
	}
	if s.Backups != "" && models.IsPostgres(s.DB) { // said before the database is upgraded, which cannot be undone
		return config, errors.New("--backups is only for SQLite: use pg_dump for PostgreSQL")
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
