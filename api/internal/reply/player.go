package reply

import "dicepad/models"

// Player is someone who plays in a household.
type Player struct {
	ID   string `json:"id" example:"p_a8f4t2y7js1u"`
	Name string `json:"name" example:"Ann"`
	// Counts a household's players from 0, and never changes. Take it round a palette of your own.
	Colour int `json:"colour" example:"0"`
	// Tells a pad not to offer the player.
	Archived bool `json:"archived" example:"false"`
	// Those who were merged into this player. Their ids and names lead here.
	Merged []MergedPlayer `json:"merged"`
} // @name Player

// MergedPlayer is someone who was merged into another player.
type MergedPlayer struct {
	ID   string `json:"id" example:"p_b3n6c1z5hd0r"`
	Name string `json:"name" example:"Annie"`
} // @name MergedPlayer

// NewPlayer describes someone who plays in a household.
func NewPlayer(player models.Player) Player {
	merged := Each(player.Merged, func(p models.Player) MergedPlayer { return MergedPlayer{p.ID, p.Name} })
	return Player{player.ID, player.Name, player.Colour, player.Archived, merged}
}
