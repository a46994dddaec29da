package reply

import "dicepad/models"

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
} // @name Me

// SignedUp is a new household with its first key.
type SignedUp struct {
	Household Household `json:"household"`
	// The household's first owner key. It is shown this once.
	Key string `json:"key" example:"dpk_EXAMPLEEXAMPLEEXAMPLE234567"`
} // @name SignedUp

// NewMe describes a key and its household.
func NewMe(key models.Key, household models.Household) Me {
	return Me{
		Role: string(key.Role), Game: orNull(key.GameID), Household: Household(household),
		Key: orNull(key.ID), Follows: key.Follows,
	}
}
