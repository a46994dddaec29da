package reply

import (
	"time"

	"dicepad/scoring"
)

// Turn is a move, and what it earned.
type Turn struct {
	// Rises within its game, and is never used again.
	ID     int    `json:"id" example:"1"`
	Player string `json:"player" example:"p_a8f4t2y7js1u"`
	Round  int    `json:"round" example:"1"`
	// As many as the rule set has, or none for a turn that was entered as points or a scratch.
	Dice    []int `json:"dice" example:"3,3,5,3,1"`
	Scratch bool  `json:"scratch" example:"false"`
	scoring.Option
	At time.Time `json:"at" format:"date-time" example:"2026-12-25T19:03:40Z"`
} // @name Turn

// NewTurn describes a move, and what it earned.
func NewTurn(turn scoring.Turn) Turn {
	return Turn{turn.ID, turn.Player, turn.Round, turn.Dice.Faces(), turn.Scratch, turn.Earned, turn.At}
}
