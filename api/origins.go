package api

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

// guardOrigins returns what refuses a browser's write from another origin, or nil if every origin is welcome.
func guardOrigins(config Config) (*http.CrossOriginProtection, error) {
	if slices.Contains(config.CORSOrigins, "*") {
		return nil, nil
	}
	guard := http.NewCrossOriginProtection()
	trusted := config.CORSOrigins
	if config.PublicURL != "" { // a proxy may send a Host of its own
		trusted = append(slices.Clip(trusted), config.PublicURL)
	}
	for _, origin := range trusted {
		if err := guard.AddTrustedOrigin(origin); err != nil {
			return nil, fmt.Errorf("cannot trust an origin: %w", err)
		}
	}
	return guard, nil
}

func allowOrigins(origins []string) echo.MiddlewareFunc {
	return middleware.CORSWithConfig(middleware.CORSConfig{
		AllowOrigins: origins,
		AllowHeaders: []string{
			echo.HeaderAuthorization, echo.HeaderContentType, headerIdempotencyKey, headerIfMatch, headerIfNoneMatch, "Last-Event-ID",
		},
		ExposeHeaders: []string{headerETag, echo.HeaderLocation, headerReplayed, echo.HeaderRetryAfter, echo.HeaderContentDisposition},
		MaxAge:        3600,
	})
}

// clientAddress believes X-Forwarded-For from the proxies named, and from nobody else.
// By default echo would also believe every private address.
func clientAddress(proxies []netip.Prefix) echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(&net.IPNet{
			IP: proxy.Masked().Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen()),
		}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}
