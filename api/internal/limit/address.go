package limit

import (
	"net"
	"net/netip"

	"github.com/labstack/echo/v4"
)

// ClientAddress believes X-Forwarded-For from the proxies named, and from nobody else.
// By default echo would also believe every private address.
func ClientAddress(proxies []netip.Prefix) echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(&net.IPNet{
			IP: proxy.Masked().Addr().AsSlice(), Mask: net.CIDRMask(proxy.Bits(), proxy.Addr().BitLen()),
		}))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

// network is the caller's address, or for IPv6 its /64, since one subscriber has a whole one.
func network(c echo.Context) string {
	address, err := netip.ParseAddr(c.RealIP())
	if address = address.Unmap(); err != nil || address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
}
