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

	"dicepad/scoring/problem"
)

const (
	// maxCallersTracked bounds each limit's memory. The caller heard from longest ago is forgotten.
	maxCallersTracked = 10_000
	// minBurst leaves room for a page load, however low the rate.
	minBurst = 60
)

// Rates are the rate limits. The zero Rates refuse nothing.
type Rates struct{ households, addresses, wrongKeys, signUps *buckets }

// NewRates allows each caller some requests a second. 0 turns every limit off.
func NewRates(perSecond float64) Rates {
	if perSecond == 0 {
		return Rates{}
	}
	burst := max(minBurst, int(min(2*perSecond, math.MaxInt32)))
	requests := func(wait int) error { return problem.RateLimited.New("rate.requests", wait) }
	wrongKeys := func(wait int) error { return problem.RateLimited.New("rate.wrong_keys", wait) }
	signUps := func(wait int) error { return problem.RateLimited.New("rate.sign_ups", wait) }
	return Rates{
		households: newBuckets(rate.Limit(perSecond), burst, requests),
		addresses:  newBuckets(rate.Limit(perSecond), burst, requests),
		wrongKeys:  newBuckets(rate.Every(5*time.Second), 10, wrongKeys),
		signUps:    newBuckets(rate.Every(time.Minute), 5, signUps),
	}
}

// Guess runs try, which looks at something short enough to be guessed, unless the address has sent too many
// wrong keys. It counts as one more of them beforehand, so that guesses sent together cannot all slip through.
func (r Rates) Guess(c echo.Context, try func() error) error {
	giveBack, err := r.wrongKeys.count(c, network(c))
	if err != nil {
		return err
	}
	if err = try(); problem.CodeOf(err) != problem.Unauthorized {
		giveBack()
	}
	return err
}

// SignUp counts a new household, and refuses one too many.
func (r Rates) SignUp(c echo.Context) error {
	_, err := r.signUps.count(c, network(c))
	return err
}

// buckets has a token bucket for each caller. Nil buckets never run out.
type buckets struct {
	rate    rate.Limit
	burst   int
	refusal func(wait int) error

	mu      sync.Mutex
	callers *simplelru.LRU[string, *rate.Limiter]
}

func newBuckets(perSecond rate.Limit, burst int, refusal func(wait int) error) *buckets {
	callers, _ := simplelru.NewLRU[string, *rate.Limiter](maxCallersTracked, nil) // fails only for a size under 1
	return &buckets{rate: perSecond, burst: burst, refusal: refusal, callers: callers}
}

// count takes a token for a request, or refuses it with the seconds until there is one.
func (b *buckets) count(c echo.Context, caller string) (giveBack func(), err error) {
	if b == nil {
		return func() {}, nil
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
		wait := max(1, int(math.Ceil((1-tokens)/float64(b.rate))))
		c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(wait))
		return nil, b.refusal(wait)
	}
	token := bucket.ReserveN(now, 1)
	return func() { token.CancelAt(now) }, nil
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
