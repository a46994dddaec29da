package api

import (
	"cmp"
	"encoding/base64"
	"net/http"

	"github.com/skip2/go-qrcode"

	"dicepad/models"
)

type keyReply struct {
	ID   string `json:"id" example:"k_5w2hq7d4xk3m"`
	Role string `json:"role" enums:"watch,play,owner" example:"play"`
	// The one game that the key reaches, if it is tied to one.
	Game  *string `json:"game" extensions:"x-nullable" example:"g_7k2m9x4qw8ve"`
	Label *string `json:"label" extensions:"x-nullable" example:"Grandma's tablet"`
} // @name Key

type keyList list[keyReply] // @name KeyList

func newKeyReply(key models.Key) keyReply {
	return keyReply{ID: key.ID, Role: string(key.Role), Game: orNull(key.GameID), Label: orNull(key.Label)}
}

type createdKeyReply struct {
	keyReply
	// The secret. It is shown this once.
	Key string `json:"key" example:"dpk_EXAMPLEEXAMPLEEXAMPLE234567"`
	// Opens the pad with this key.
	URL string `json:"url" example:"https://dice.example.org/#key=dpk_EXAMPLEEXAMPLEEXAMPLE234567"`
	// The URL as a QR code.
	QR string `json:"qr" example:"data:image/png;base64,iVBORw0KGgo="`
} // @name CreatedKey

type newKeyRequest struct {
	Role string `json:"role" enums:"watch,play,owner" example:"play"`
	// Ties a play or watch key to this game.
	Game  *string `json:"game,omitempty" example:"g_7k2m9x4qw8ve"`
	Label string  `json:"label,omitempty" example:"Grandma's tablet"`
} // @name NewKey

const maxHostBytes = 260

// qrPixelsPerModule is large enough to scan from a screen unscaled.
const qrPixelsPerModule = 8

// Link returns the address that opens the pad with a key. A browser never sends the fragment to a server.
func Link(baseURL, secret string) string { return baseURL + "/#key=" + secret }

// createKey godoc
//
// @Summary     Make a key
// @Description An owner may make any key. A play key may make a play or watch key that is tied to a game.
// @ID      createKey
// @Tags    access
// @Param   key body newKeyRequest true "What the key may do"
// @Success 201 {object} createdKeyReply
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/keys [post]
func (s *Server) createKey(c *call) error {
	var request newKeyRequest
	if err := c.bind(&request); err != nil {
		return err
	}
	wanted := models.Key{Role: models.Role(request.Role), Label: request.Label}
	if request.Game != nil {
		// An empty id must not quietly give a key to every game.
		if wanted.GameID = *request.Game; wanted.GameID == "" {
			return models.InField("/game", invalid("Give the id of a game, or leave the field out."))
		}
	}
	if c.key.Role != models.Owner && (wanted.GameID == "" || wanted.Role == models.Owner) {
		return refuse(codeForbidden, "A play key can only make a play or watch key that is tied to a game.")
	}
	if len(c.Request().Host) > maxHostBytes { // its link would not fit in a QR code, and the key would be made for nobody
		return invalid("The Host header is too long for a link.")
	}
	key, secret, err := c.data.CreateKey(wanted)
	if err != nil {
		return err
	}
	link := Link(cmp.Or(s.config.PublicURL, s.config.LANURL, "http://"+c.Request().Host), secret)
	image, err := qrcode.Encode(link, qrcode.Medium, -qrPixelsPerModule)
	if err != nil {
		return err
	}
	return c.replySecret(createdKeyReply{newKeyReply(key), secret, link, "data:image/png;base64," + base64.StdEncoding.EncodeToString(image)})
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
// @Success 200 {object} keyList
// @Failure 401,403,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/keys [get]
func listKeys(c *call) error {
	keys, err := c.data.Keys(c.ctx())
	if err != nil {
		return err
	}
	page, err := pageOf(c, "keys", keys, func(place int) int { return keys[place].Seq }, newKeyReply)
	return c.replyUnless(err, keyList(page))
}

// revokeKey godoc
//
// @Summary     Revoke a key, and end its streams
// @Description A signed-up household's last owner key cannot be revoked.
// @ID      revokeKey
// @Tags    access
// @Param   id path string true "The key's id"
// @Success 204
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/keys/{id} [delete]
func revokeKey(c *call) error { return c.replyNothing(c.data.RevokeKey(c.param("id"))) }
