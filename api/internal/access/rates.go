package access

import (
	"math"
	"net"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

const (
	// maxCallersTracked bounds each limit's memory. The caller heard from longest ago is forgotten.
	maxCallersTracked = 10_000
	// minBurst leaves room for a page load, however low the rate.
	minBurst = 60
)

// Rates are the rate limits. Each method counts one request, and refuses it if it is one too many.
// The zero Rates refuse nothing.
type Rates struct{ households, addresses, wrongKeys, signUps *buckets }

// NewRates allows each caller some requests a second. 0 turns every limit off.
func NewRates(perSecond float64) Rates {
	if perSecond == 0 {
		return Rates{}
	}
	burst := max(minBurst, int(min(2*perSecond, math.MaxInt32)))
	return Rates{
		households: newBuckets(rate.Limit(perSecond), burst),
		addresses:  newBuckets(rate.Limit(perSecond), burst),
		wrongKeys:  newBuckets(rate.Every(5*time.Second), 10),
		signUps:    newBuckets(rate.Every(time.Minute), 5),
	}
}

// Household counts a request that came with a key.
func (r Rates) Household(c echo.Context, id string) error {
	if wait, _ := r.households.take(id); wait > 0 {
		return tooMany(c, wait, locale.Say("rate.requests", wait))
	}
	return nil
}

// countKeyless counts a request that came with no key.
func (r Rates) countKeyless(c echo.Context) error {
	if wait, _ := r.addresses.take(network(c)); wait > 0 {
		return tooMany(c, wait, locale.Say("rate.requests", wait))
	}
	return nil
}

// countWrongKey counts a request that came with a wrong key.
func (r Rates) countWrongKey(c echo.Context) error {
	if wait, _ := r.wrongKeys.take(network(c)); wait > 0 {
		return tooMany(c, wait, locale.Say("rate.wrong_keys", wait))
	}
	return nil
}

// Guess runs try, which looks at something short enough to be guessed, unless the address has sent too many
// wrong keys. It counts as one more of them beforehand, so that guesses sent together cannot all slip through.
func (r Rates) Guess(c echo.Context, try func() error) error {
	wait, giveBack := r.wrongKeys.take(network(c))
	if wait > 0 {
		return tooMany(c, wait, locale.Say("rate.wrong_keys", wait))
	}
	err := try()
	if problem.CodeOf(err) != problem.Unauthorized {
		giveBack()
	}
	return err
}

// SignUp counts a new household.
func (r Rates) SignUp(c echo.Context) error {
	if wait, _ := r.signUps.take(network(c)); wait > 0 {
		return tooMany(c, wait, locale.Say("rate.sign_ups", wait))
	}
	return nil
}

func tooMany(c echo.Context, wait int, message locale.Message) error {
	c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(wait))
	return problem.RateLimited.With(message)
}

// buckets has a token bucket for each caller. Nil buckets never run out.
type buckets struct {
	rate  rate.Limit
	burst int

	mu      sync.Mutex
	callers *simplelru.LRU[string, *rate.Limiter]
}

func newBuckets(perSecond rate.Limit, burst int) *buckets {
	callers, _ := simplelru.NewLRU[string, *rate.Limiter](maxCallersTracked, nil) // fails only for a size under 1
	return &buckets{rate: perSecond, burst: burst, callers: callers}
}

// take takes a token, or returns the seconds until there is one.
func (b *buckets) take(caller string) (wait int, giveBack func()) {
	if b == nil {
		return 0, func() {}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	bucket, known := b.callers.Get(caller)
	if !known {
		bucket = rate.NewLimiter(b.rate, b.burst)
		b.callers.Add(caller, bucket)
	}
	now := time.Now()
	if tokens := bucket.TokensAt(now); tokens < 1 {
		return max(1, int(math.Ceil((1-tokens)/float64(b.rate)))), nil
	}
	token := bucket.ReserveN(now, 1)
	return 0, func() { token.CancelAt(now) }
}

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
