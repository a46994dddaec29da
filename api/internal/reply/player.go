package reply

import "dicepad/models"

// Player is someone who plays in a household.
type Player struct {
	ID   string `json:"id" example:"p_a8f4t2y7js1u"`
	Name string `json:"name" example:"Ann"`
	// Tells a pad not to offer the player.
	Archived bool `json:"archived" example:"false"`
} // @name Player

// PlayerList is a page of players.
type PlayerList List[Player] // @name PlayerList

// NewPlayer describes someone who plays in a household.
func NewPlayer(player models.Player) Player { return Player(player) }
