package api

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// aTrickle refills no bucket within a test, so that only the bursts count.
const aTrickle = 0.001

// allowed counts the requests that pass before the first 429.
func allowed(t testing.TB, request func(i int) apitest.Reply) int {
	t.Helper()
	for i := range 100 {
		if reply := request(i); reply.Status == 429 {
			if reply.Refused(429, "rate_limited", "Too many").Header.Get("Retry-After") == "" {
				t.Error("no Retry-After")
			}
			return i
		}
	}
	return 100
}

func TestRateLimits(t *testing.T) {
	proxy := []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	scenarioWith(t, Config{Signup: true, RateLimit: aTrickle, TrustedProxies: proxy}, func(r *rig) {
		home, neighbour := r.Client, r.signUp()
		from := func(address string) apitest.Client { return r.Stranger().With("X-Forwarded-For", address) }
		for _, c := range []struct {
			name        string
			least, most int
			request     func(i int) apitest.Reply
		}{
			{"a household", 60, 60, func(int) apitest.Reply { return home.Get("me") }},
			{"revoking, even then", 60, 60, func(int) apitest.Reply { return home.Delete("keys/k_aaaaaaaaaaaa") }},
			{"wrong keys", 10, 20, func(int) apitest.Reply { return r.As("wrong").Get("me") }},
			{"another household, at that address", 60, 60, func(int) apitest.Reply { return neighbour.Get("me") }},
			{"an address that claims others", 60, 60, func(i int) apitest.Reply {
				return from(fmt.Sprintf("10.0.0.%d, 192.0.2.1", i)).Get("rules")
			}},
			{"one IPv6 network", 60, 60, func(i int) apitest.Reply {
				return from(fmt.Sprint("2001:db8::", i)).Get("rules")
			}},
			{"many addresses", 100, 100, func(i int) apitest.Reply {
				return from(fmt.Sprint("198.51.100.", i)).Get("rules")
			}},
			{"sign-ups", 5, 6, func(int) apitest.Reply { return from("192.0.2.2").Post("households", `{"name":"x"}`) }},
		} {
			if got := allowed(r.T, c.request); got < c.least || got > c.most {
				r.T.Errorf("%s: %d requests passed, want %d", c.name, got, c.least)
			}
		}
	})
}

func TestLocalRequestsAreLimitedByDefault(t *testing.T) {
	scenarioWith(t, Config{RateLimit: aTrickle}, func(r *rig) {
		if got := allowed(r.T, func(int) apitest.Reply { return r.Get("me") }); got != 60 {
			r.T.Errorf("%d requests passed, want 60", got)
		}
	})
}

func TestKeylessRequestsAreExemptAndForwardingIsNotBelieved(t *testing.T) {
	scenarioWith(t, Config{Keyless: true, RateLimit: aTrickle}, func(r *rig) {
		r.Client = r.Stranger()
		if got := allowed(r.T, func(int) apitest.Reply { return r.Get("rules") }); got != 100 {
			r.T.Errorf("only %d local requests passed", got)
		}
		got := allowed(r.T, func(i int) apitest.Reply {
			return r.With("X-Forwarded-For", fmt.Sprint("192.0.2.", i)).Get("rules")
		})
		if got != 60 {
			r.T.Errorf("%d forwarded requests passed, want 60", got)
		}
	})
}

func TestTheCapOnStreamsAndTheMetrics(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		for range 500 {
			game.Follow("")
		}
		r.Get(game.Path+"/events").Refused(429, "rate_limited", "500 streams")
		r.Do("BREW", "/coffee", "")

		metrics := r.Get("/metrics").Body
		for _, want := range []string{
			"dicepad_open_streams 500",
			`dicepad_requests_total{method="POST",route="/api/v1/games",status="201"} 1`,
			`dicepad_request_duration_seconds_count{method="POST",route="/api/v1/games"} 1`,
			`dicepad_requests_total{method="other"`,
		} {
			if !strings.Contains(metrics, want) {
				r.T.Errorf("%s is missing from the metrics", want)
			}
		}
	})
}

func TestHealthFailsWhenTheDatabaseDoes(t *testing.T) {
	scenario(t, func(r *rig) {
		apitest.Exec(r.T, r.location, "ALTER TABLE households RENAME TO lost")
		r.Get("/healthz").Refused(503, "unavailable", "out of reach")
	})
}
