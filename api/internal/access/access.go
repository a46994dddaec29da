// Package access finds out who is calling, and whether they may.
package access

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/scoring/problem"
)

// Settings say who gets in without a key, and from which pages.
type Settings struct {
	// Keyless lets a local request act as the home household's owner.
	Keyless     bool
	PublicURL   string
	CORSOrigins []string
}

// Gate stands before every route.
type Gate struct {
	settings Settings
	store    *models.Store
	rates    Rates
	origins  *http.CrossOriginProtection // nil if every origin is welcome
}

// NewGate returns a Gate that looks keys up in a store, and counts each request against the rates.
func NewGate(store *models.Store, rates Rates, settings Settings) (*Gate, error) {
	origins, err := guardOrigins(settings)
	return &Gate{settings: settings, store: store, rates: rates, origins: origins}, err
}

// Admit returns the caller, if the request meets the need and the rate limits.
func (g *Gate) Admit(c echo.Context, need Need) (Caller, error) {
	request := c.Request()
	if g.origins != nil && g.origins.Check(request) != nil {
		return Caller{}, problem.Forbidden.New("access.other_origin")
	}
	secret, hasKey := presentedKey(c, need)
	local := g.settings.Keyless && g.isLocal(request)

	caller := Caller{store: g.store, secret: secret}
	switch {
	case hasKey: // a wrong one never falls back to keyless access
		caller.Scope, caller.Key, caller.unknown = g.store.Authenticate(request.Context(), secret)
	case local:
		caller.Scope, caller.Key = g.store.Home(), models.Key{Role: models.Owner}
	default:
		caller.unknown = problem.Unauthorized.New("access.no_key")
	}
	if !local {
		wrongKey := hasKey && !need.public && problem.CodeOf(caller.unknown) == problem.Unauthorized
		limit, name := g.limitFor(c, caller, need, wrongKey)
		if _, err := limit.count(c, name); err != nil {
			return Caller{}, err
		}
	}
	if caller.unknown != nil && !need.public {
		return Caller{}, caller.unknown
	}
	if hasKey && caller.unknown == nil {
		g.store.NoteUse(caller.Key)
	}
	return caller, need.check(request.Context(), caller, web.PathParam(c, "id"))
}

// limitFor picks the one rate limit that a request is charged to, and the name that it counts under.
// Wrong keys never lock out a right one, which may share their address.
func (g *Gate) limitFor(c echo.Context, caller Caller, need Need, wrongKey bool) (*buckets, string) {
	switch household := caller.Scope.HouseholdID(); {
	case wrongKey:
		return g.rates.wrongKeys, network(c)
	case need.revokes && caller.Key.Role == models.Owner:
		// Otherwise a key that uses up the household's requests could never be revoked.
		return g.rates.households, household + " revoking"
	case household != "":
		return g.rates.households, household
	default:
		return g.rates.addresses, network(c)
	}
}

func presentedKey(c echo.Context, need Need) (secret string, present bool) {
	if values := c.Request().Header.Values(echo.HeaderAuthorization); len(values) > 0 {
		if scheme, secret, _ := strings.Cut(values[0], " "); strings.EqualFold(scheme, "Bearer") {
			return strings.TrimSpace(secret), true
		}
		return "", true
	}
	if need.keyInQuery {
		return c.QueryParam("key"), c.QueryParams().Has("key")
	}
	return "", false
}
