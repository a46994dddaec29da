package api

import (
	"cmp"
	"net/http"
	"time"

	"dicepad/api/internal/body"
	"dicepad/api/internal/page"
	"dicepad/api/internal/query"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
)

type newKeyRequest struct {
	Role string `json:"role" enums:"watch,play,owner" example:"play"`
	// Ties a play or watch key to this game.
	Game  *string `json:"game,omitempty" example:"g_7k2m9x4qw8ve"`
	Label string  `json:"label,omitempty" example:"Grandma's tablet"`
	// With game: it also reaches every rematch after that game.
	Follows bool `json:"follows,omitempty" example:"false"`
	// The default is never, or in 24 hours if it follows. It is cut to its maker's. An owner key cannot expire.
	ExpiresAt *string `json:"expires_at,omitempty" format:"date-time" example:"2026-12-26T19:02:11Z"`
} // @name NewKey

func (r newKeyRequest) parse() (wanted models.Key, err error) {
	wanted = models.Key{Role: models.Role(r.Role), Label: r.Label, Follows: r.Follows}
	if r.Game != nil {
		// An empty id must not quietly give a key to every game.
		if *r.Game == "" {
			return wanted, domain.InField("/game", domain.Invalid(say("key.empty_game")))
		}
		wanted.GameID = *r.Game
	}
	wanted.ExpiresAt, err = body.Optional(r.ExpiresAt, "/expires_at", query.ParseStorableTime)
	if r.ExpiresAt != nil && wanted.ExpiresAt.IsZero() { // nor may the year 1 quietly mean never
		wanted.ExpiresAt = time.Unix(0, 0)
	}
	return wanted, err
}

// maxHostBytes keeps a key from being made for nobody, when its link would not fit in a QR code.
const maxHostBytes = 260

// Link returns the address that opens the pad with a key. A browser never sends the fragment to a server.
func Link(baseURL, secret string) string { return baseURL + "/#key=" + secret }

// createKey godoc
//
// @Summary     Make a key
// @Description An owner may make any key. A play key may make a play or watch key that is tied to a game.
// @ID      createKey
// @Tags    access
// @Param   key body newKeyRequest true "What the key may do"
// @Success 201 {object} reply.CreatedKey
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/keys [post]
func (s *Server) createKey(c *call) error {
	var request newKeyRequest
	if err := c.body.Bind(&request); err != nil {
		return err
	}
	wanted, err := request.parse()
	if err != nil {
		return err
	}
	wanted.CreatedBy = c.caller.Key.ID
	if err := c.caller.CheckMayMake(wanted); err != nil {
		return err
	}
	if len(c.Request().Host) > maxHostBytes {
		return domain.Invalid(say("key.long_host"))
	}
	key, secret, err := c.data.CreateKey(wanted)
	if err != nil {
		return err
	}
	link := Link(cmp.Or(s.config.PublicURL, s.config.LANURL, "http://"+c.Request().Host), secret)
	created, err := reply.NewCreatedKey(key, secret, link)
	if err != nil {
		return err
	}
	return c.replySecret(created)
}

func (c *call) replySecret(body any) error {
	c.Response().Header().Set("Cache-Control", "no-store")
	return c.reply(http.StatusCreated, body)
}

// listKeys godoc
//
// @Summary List the household's keys, without their secrets
// @ID      listKeys
// @Tags    access
// @Param   limit query int false "The size of a page" minimum(1) maximum(200) default(50)
// @Param   cursor query string false "The next_cursor of the page before"
// @Success 200 {object} reply.KeyList
// @Failure 401,403,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/keys [get]
func listKeys(c *call) error {
	keys, err := c.data.Keys(c.ctx())
	if err != nil {
		return err
	}
	list, err := page.Cut(c.query, "keys", keys, func(place int) int { return keys[place].Seq }, reply.NewKey)
	return c.replyUnless(err, reply.KeyList(list))
}

type keyChangeRequest struct {
	// An empty label clears it.
	Label *string `json:"label,omitempty" example:"Grandma's tablet"`
} // @name KeyChange

// updateKey godoc
//
// @Summary Change a key's label
// @ID      updateKey
// @Tags    access
// @Param   id path string true "The key's id"
// @Param   change body keyChangeRequest true "What to change"
// @Success 200 {object} reply.Key
// @Failure 400,401,403,404,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/keys/{id} [patch]
func updateKey(c *call) error {
	var request keyChangeRequest
	if err := c.body.Bind(&request); err != nil {
		return err
	}
	key, err := c.data.LabelKey(c.param("id"), request.Label)
	return c.replyUnless(err, reply.NewKey(key))
}

// revokeKey godoc
//
// @Summary     Revoke a key, and end its streams
// @Description An owner may revoke any key, and any key itself.
// @Description A signed-up household's last owner key cannot be revoked.
// @ID      revokeKey
// @Tags    access
// @Param   id path string true "The key's id"
// @Success 204
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/keys/{id} [delete]
func revokeKey(c *call) error { return c.replyNothing(c.data.RevokeKey(c.param("id"))) }
