package api

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"dicepad/models"
)

// need is what a route asks of its caller. The zero need admits nobody.
type need struct {
	public bool
	role   models.Role
	tied   tiedKeys
	home   bool // only in the home household
}

// tiedKeys says whether a key that is tied to a game reaches a route.
type tiedKeys int

const (
	never tiedKeys = iota
	forTheirGame
	always
)

var (
	anyone    = need{public: true}
	anyKey    = need{role: models.Watch, tied: always}
	watchGame = need{role: models.Watch, tied: forTheirGame}
	playGame  = need{role: models.Play, tied: forTheirGame}
	watch     = need{role: models.Watch}
	play      = need{role: models.Play}
	owner     = need{role: models.Owner}
	homeOwner = need{role: models.Owner, home: true}
)

// admit finds out who is calling, and whether they may.
func (s *Server) admit(c *call, r route) error {
	if s.origins != nil && s.origins.Check(c.Request()) != nil {
		return refuse(codeForbidden, "A page from another origin cannot write here, unless --cors-origin names it.")
	}
	var hasKey bool
	c.secret, hasKey = presentedKey(c, r)
	local := s.config.Keyless() && s.isLocal(c.Request())

	var err error
	switch {
	case hasKey: // a wrong one never falls back to keyless access
		c.data, c.key, err = s.store.Authenticate(c.ctx(), c.secret)
	case local:
		c.data, c.key = s.store.Home(), models.Key{Role: models.Owner}
	default:
		err = refuse(models.Unauthorized, "This needs a key. Open a link from your household, or send Authorization: Bearer and the key.")
	}
	if !local {
		if err := s.limits.admit(c, hasKey && !r.need.public && models.HasCode(err, models.Unauthorized)); err != nil {
			return err
		}
	}
	if err != nil && !r.need.public {
		return err
	}
	return s.authorize(c, r.need)
}

// presentedKey reads the query only on a route that takes the key there, because EventSource cannot set headers.
func presentedKey(c *call, r route) (secret string, present bool) {
	if values := c.Request().Header.Values(echo.HeaderAuthorization); len(values) > 0 {
		if scheme, secret, _ := strings.Cut(values[0], " "); strings.EqualFold(scheme, "Bearer") {
			return strings.TrimSpace(secret), true
		}
		return "", true
	}
	if slices.Contains(strings.Fields(r.query), "key") {
		return c.QueryParam("key"), c.QueryParams().Has("key")
	}
	return "", false
}

func (s *Server) authorize(c *call, n need) error {
	switch {
	case n.public:
		return nil
	case n.role == "":
		return refuse(codeForbidden, "This route is open to nobody.")
	case !c.key.Role.Covers(n.role):
		return refuse(codeForbidden, "This takes a key with the %s role, and yours has the %s role.", n.role, c.key.Role)
	case n.home && c.data.HouseholdID() != s.store.Home().HouseholdID():
		return refuse(codeForbidden, "This is only for whoever runs the server.")
	case c.key.GameID == "" || n.tied == always || n.tied == forTheirGame && c.param("id") == c.key.GameID:
		return nil
	default:
		return refuse(codeForbidden, "Your key is tied to one game, and does not reach this.")
	}
}

// isLocal reports whether a request was made on this machine, and neither by a
// proxy nor by a web page from elsewhere. Host is checked against DNS rebinding.
func (s *Server) isLocal(r *http.Request) bool {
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
		if (err != nil || !isLoopback(page.Host)) && !slices.Contains(s.config.CORSOrigins, origin) {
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
