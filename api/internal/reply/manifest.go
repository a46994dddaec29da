package reply

import "dicepad/models"

// Manifest is every game that is not deleted.
type Manifest struct {
	Games []GameVersion `json:"games"`
} // @name Manifest

// GameVersion is a game's id, and the version that it has now.
type GameVersion struct {
	ID      string `json:"id" example:"g_7k2m9x4qw8ve"`
	Version int    `json:"version" example:"2"`
} // @name GameVersion

// NewManifest describes a household's games.
func NewManifest(games []models.GameVersion) Manifest {
	return Manifest{Each(games, func(game models.GameVersion) GameVersion {
		return GameVersion{game.ID, game.Version}
	})}
}
