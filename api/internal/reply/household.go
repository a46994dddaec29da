package reply

import (
	"time"

	"dicepad/models"
	"dicepad/models/domain"
)

// Household is the people who share players, games and keys.
type Household struct {
	ID   string `json:"id" example:"h_c6r3n7v2b5ya"`
	Name string `json:"name" example:"Home"`
	// An IANA name. It decides which day a game is played on.
	TimeZone string `json:"time_zone" example:"Europe/Oslo"`
} // @name Household

// Me is the caller.
type Me struct {
	Role string `json:"role" enums:"watch,play,owner" example:"owner"`
	// The game that the key is tied to, if it is.
	Game      *string   `json:"game" extensions:"x-nullable" example:"g_7k2m9x4qw8ve"`
	Household Household `json:"household"`
	// The id of the key, unless the request has none.
	Key *string `json:"key" extensions:"x-nullable" example:"k_5w2hq7d4xk3m"`
	// It also reaches the rematches after its game.
	Follows bool `json:"follows" example:"false"`
	// When the key ends, if it does.
	ExpiresAt *time.Time `json:"expires_at" format:"date-time" extensions:"x-nullable" example:"2026-12-26T19:02:11Z"`
	// The household is the home household, whose owners run the server.
	Home bool `json:"home" example:"true"`
} // @name Me

// NewMe describes a key and its household.
func NewMe(key models.Key, household domain.Household, home bool) Me {
	return Me{
		Role: string(key.Role), Game: orNull(key.GameID), Household: Household(household),
		Key: orNull(key.ID), Follows: key.Follows, ExpiresAt: orNull(key.ExpiresAt), Home: home,
	}
}

// SignupState says whether anyone may make a household.
type SignupState struct {
	Open bool `json:"open" example:"false"`
} // @name SignupState

// SignedUp is a new household with its first key.
type SignedUp struct {
	Household Household `json:"household"`
	// The household's first owner key. It is shown this once.
	Key string `json:"key" example:"dpk_EXAMPLEEXAMPLEEXAMPLE234567"`
	// If it was asked for: a second owner key, to be put away. No key made it, so it goes with none.
	RecoveryKey *string `json:"recovery_key" extensions:"x-nullable" example:"dpk_EXAMPLEEXAMPLEEXAMPLE765432"`
} // @name SignedUp

// NewSignedUp takes the secret of the first key, and then that of any recovery key.
func NewSignedUp(household domain.Household, secrets []string) SignedUp {
	signedUp := SignedUp{Household: Household(household), Key: secrets[0]}
	if len(secrets) > 1 {
		signedUp.RecoveryKey = &secrets[1]
	}
	return signedUp
}
