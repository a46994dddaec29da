package api

import (
	"cmp"
	"net/http"
	"time"

	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/scoring/problem"
)

type newKeyRequest struct {
	Role string `json:"role" enums:"watch,play,owner" example:"play"`
	// Ties a play or watch key to this game.
	Game  *string `json:"game,omitempty" example:"g_7k2m9x4qw8ve"`
	Label string  `json:"label,omitempty" example:"Grandma's tablet"`
	// With game: it also reaches the rematches after that game. It stops at the first
	// that is older than the key and was played on another day.
	Follows bool `json:"follows,omitempty" example:"false"`
	// The default is never, or in 24 hours if it follows. It is cut to its maker's. An owner key cannot expire.
	ExpiresAt *string `json:"expires_at,omitempty" format:"date-time" example:"2026-12-26T19:02:11Z"`
} // @name NewKey

// wantedKey returns the key that is asked for, if the caller may hand it out, and how its link will start.
func (s *Server) wantedKey(c *call, r newKeyRequest) (wanted models.Key, origin string, err error) {
	wanted = models.Key{Role: models.Role(r.Role), Label: r.Label, Follows: r.Follows, CreatedBy: c.caller.Key.ID}
	if r.Game != nil {
		// An empty id must not quietly give a key to every game.
		if *r.Game == "" {
			return wanted, "", problem.Invalid.New("key.empty_game").At("/game")
		}
		wanted.GameID = *r.Game
	}
	badTime := web.Field(&wanted.ExpiresAt, "/expires_at", r.ExpiresAt, web.ParseStorableTime)
	if r.ExpiresAt != nil && wanted.ExpiresAt.IsZero() { // nor may the year 1 quietly mean never
		wanted.ExpiresAt = time.Unix(0, 0)
	}
	origin, err = s.origin(c)
	return wanted, origin, cmp.Or(badTime, c.caller.CheckMayMake(wanted), err)
}

// @Summary     Make a key
// @Description An owner may make any key. A play key may make a play or watch key that is tied to a game.
// @ID      createKey
// @Param   key body newKeyRequest true "What the key may do"
// @Success 201 {object} reply.CreatedKey
// @Failure 404,409 {object} reply.Problem
// @Router  /api/v1/keys [post]
func (s *Server) createKey(c *call, request newKeyRequest) error {
	wanted, origin, err := s.wantedKey(c, request)
	if err != nil {
		return err
	}
	key, secret, err := c.data.CreateKey(wanted)
	if err != nil {
		return err
	}
	return c.replySecret(reply.NewCreatedKey(key, secret, origin))
}

// replySecret answers with something that is shown only once, unless making it failed.
func (c *call) replySecret(body any, err error) error {
	if err != nil {
		return err
	}
	c.Response().Header().Set("Cache-Control", "no-store")
	return c.reply(http.StatusCreated, body)
}

// @Summary List the household's keys, without their secrets
// @ID      listKeys
// @Success 200 {object} reply.List[reply.Key]
// @Router  /api/v1/keys [get]
func listKeys(c *call) error {
	keys, err := c.data.Keys(c.ctx())
	bySeq := func(key models.Key) (int, string) { return key.Seq, "" }
	return replyPage(c, err, "keys", keys, bySeq, reply.NewKey)
}

type keyChangeRequest struct {
	// An empty label clears it.
	Label *string `json:"label,omitempty" example:"Grandma's tablet"`
} // @name KeyChange

// @Summary Change a key's label
// @ID      updateKey
// @Param   id path string true "The key's id"
// @Param   change body keyChangeRequest true "What to change"
// @Success 200 {object} reply.Key
// @Router  /api/v1/keys/{id} [patch]
func updateKey(c *call, request keyChangeRequest) error {
	key, err := c.data.LabelKey(c.param("id"), request.Label)
	return c.replyUnless(err, reply.NewKey(key))
}

// @Summary     Revoke a key, and end its streams
// @Description An owner may revoke any key, and any key itself. The keys that it made go with it, and theirs,
// @Description but for the caller's own and what that made. A key that revokes itself takes no other with it.
// @Description A key that outlives its maker passes to that one's maker.
// @Description A signed-up household's last owner key cannot be revoked.
// @ID      revokeKey
// @Param   id path string true "The key's id"
// @Param   keep_made query bool false "Spare the keys that it made"
// @Success 204
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/keys/{id} [delete]
func revokeKey(c *call) error {
	keepMade, err := c.query.Flag("keep_made")
	if err != nil {
		return err
	}
	revocation := models.Revocation{Key: c.param("id"), By: c.caller.Key.ID, KeepMade: keepMade}
	return c.replyNothing(c.data.RevokeKey(revocation))
}
