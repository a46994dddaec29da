package api

import (
	"cmp"
	"net/http"

	"dicepad/api/internal/page"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
)

type newKeyRequest struct {
	Role string `json:"role" enums:"watch,play,owner" example:"play"`
	// Ties a play or watch key to this game.
	Game  *string `json:"game,omitempty" example:"g_7k2m9x4qw8ve"`
	Label string  `json:"label,omitempty" example:"Grandma's tablet"`
} // @name NewKey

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
	wanted := models.Key{Role: models.Role(request.Role), Label: request.Label}
	if request.Game != nil {
		// An empty id must not quietly give a key to every game.
		if *request.Game == "" {
			return domain.InField("/game", domain.Invalid(say("key.empty_game")))
		}
		wanted.GameID = *request.Game
	}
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

// revokeKey godoc
//
// @Summary     Revoke a key, and end its streams
// @Description A signed-up household's last owner key cannot be revoked.
// @ID      revokeKey
// @Tags    access
// @Param   id path string true "The key's id"
// @Success 204
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/keys/{id} [delete]
func revokeKey(c *call) error { return c.replyNothing(c.data.RevokeKey(c.param("id"))) }
