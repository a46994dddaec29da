package access

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// isLocal reports whether a request was made on this machine, and neither by a
// proxy nor by a web page from elsewhere. Host is checked against DNS rebinding.
func (g *Gate) isLocal(r *http.Request) bool {
	if !isLoopback(r.RemoteAddr) || !isLoopback(r.Host) {
		return false
	}
	for name := range r.Header {
		if name == "Forwarded" || name == "X-Real-Ip" || strings.HasPrefix(name, "X-Forwarded-") {
			return false
		}
	}
	for _, origin := range r.Header.Values(echo.HeaderOrigin) {
		page, err := url.Parse(origin)
		if (err != nil || !isLoopback(page.Host)) && !slices.Contains(g.settings.CORSOrigins, origin) {
			return false
		}
	}
	return true
}

func isLoopback(hostAndPort string) bool {
	host, _, err := net.SplitHostPort(hostAndPort)
	if err != nil {
		host = strings.Trim(hostAndPort, "[]")
	}
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}
