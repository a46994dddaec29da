package access

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"dicepad/api/internal/web"
)

// guardOrigins returns what refuses a browser's write from another origin, or nil if every origin is welcome.
func guardOrigins(settings Settings) (*http.CrossOriginProtection, error) {
	if slices.Contains(settings.CORSOrigins, "*") {
		return nil, nil
	}
	guard := http.NewCrossOriginProtection()
	trusted := settings.CORSOrigins
	if settings.PublicURL != "" { // a proxy may send a Host of its own
		trusted = append(slices.Clip(trusted), settings.PublicURL)
	}
	for _, origin := range trusted {
		if err := guard.AddTrustedOrigin(origin); err != nil {
			return nil, fmt.Errorf("cannot trust an origin: %w", err)
		}
	}
	return guard, nil
}

// AllowOrigins answers the CORS questions of pages from the origins given.
func AllowOrigins(origins []string) echo.MiddlewareFunc {
	return middleware.CORSWithConfig(middleware.CORSConfig{
		AllowOrigins: origins,
		AllowHeaders: []string{
			echo.HeaderAuthorization, echo.HeaderContentType,
			web.HeaderKey, web.HeaderIfMatch, web.HeaderIfNoneMatch, "Last-Event-ID",
		},
		ExposeHeaders: []string{
			web.HeaderETag, echo.HeaderLocation, web.HeaderReplayed,
			echo.HeaderRetryAfter, echo.HeaderContentDisposition,
		},
		MaxAge: 3600,
	})
}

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
