package reply

import (
	"encoding/base64"
	"time"

	"github.com/skip2/go-qrcode"

	"dicepad/models"
)

// Key is a key without its secret.
type Key struct {
	ID   string `json:"id" example:"k_5w2hq7d4xk3m"`
	Role string `json:"role" enums:"watch,play,owner" example:"play"`
	// The game that the key is tied to, if it is.
	Game  *string `json:"game" extensions:"x-nullable" example:"g_7k2m9x4qw8ve"`
	Label *string `json:"label" extensions:"x-nullable" example:"Grandma's tablet"`
	// It also reaches the rematches after its game.
	Follows   bool      `json:"follows" example:"false"`
	CreatedAt time.Time `json:"created_at" format:"date-time" example:"2026-12-25T19:02:11Z"`
	// The id of the key that made it, if one did. Once that is revoked, it is that one's maker.
	CreatedBy *string `json:"created_by" extensions:"x-nullable" example:"k_2n7c4v6xb3qe"`
	// In the household's time zone.
	LastUsedOn *string    `json:"last_used_on" format:"date" extensions:"x-nullable" example:"2026-12-25"`
	ExpiresAt  *time.Time `json:"expires_at" format:"date-time" extensions:"x-nullable" example:"2026-12-26T19:02:11Z"`
} // @name Key

// NewKey describes a key without its secret.
func NewKey(key models.Key) Key {
	return Key{
		ID:         key.ID,
		Role:       string(key.Role),
		Game:       orNull(key.GameID),
		Label:      orNull(key.Label),
		Follows:    key.Follows,
		CreatedAt:  key.CreatedAt,
		CreatedBy:  orNull(key.CreatedBy),
		LastUsedOn: orNull(string(key.LastUsedOn)),
		ExpiresAt:  orNull(key.ExpiresAt),
	}
}

// CreatedKey is a key that was just made.
type CreatedKey struct {
	Key
	// The secret. It is shown this once.
	Secret string `json:"key" example:"dpk_EXAMPLEEXAMPLEEXAMPLE234567"`
	// Opens the pad with this key.
	URL string `json:"url" example:"https://dice.example.org/#key=dpk_EXAMPLEEXAMPLEEXAMPLE234567"`
	// The URL as a QR code.
	QR string `json:"qr" example:"data:image/png;base64,iVBORw0KGgo="`
} // @name CreatedKey

// NewCreatedKey describes a key with its secret and its link.
func NewCreatedKey(key models.Key, secret, origin string) (CreatedKey, error) {
	link := KeyLink(origin, secret)
	qr, err := drawQR(link)
	return CreatedKey{NewKey(key), secret, link, qr}, err
}

// Invitation is a code that becomes a key once.
type Invitation struct {
	// It is shown this once.
	Code string `json:"code" example:"K7M2PX4WD9"`
	// Opens the pad, which redeems the code.
	URL string `json:"url" example:"https://dice.example.org/#code=K7M2PX4WD9"`
	// The URL as a QR code.
	QR        string    `json:"qr" example:"data:image/png;base64,iVBORw0KGgo="`
	ExpiresAt time.Time `json:"expires_at" format:"date-time" example:"2026-12-25T19:17:11Z"`
} // @name Invitation

// NewInvitation describes a code with its link.
func NewInvitation(invitation models.Invitation, origin string) (Invitation, error) {
	link := CodeLink(origin, invitation.Code)
	qr, err := drawQR(link)
	return Invitation{invitation.Code, link, qr, invitation.ExpiresAt}, err
}

// KeyLink returns the address that opens the pad with a key. A browser never sends the fragment to a server.
func KeyLink(origin, secret string) string { return origin + "/#key=" + secret }

// CodeLink returns the address that opens the pad with an invitation's code.
func CodeLink(origin, code string) string { return origin + "/#code=" + code }

// qrPixelsPerModule is large enough to scan from a screen unscaled.
const qrPixelsPerModule = 8

func drawQR(link string) (dataURL string, err error) {
	image, err := qrcode.Encode(link, qrcode.Medium, -qrPixelsPerModule)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(image), err
}
