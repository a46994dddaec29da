package models

import "dicepad/scoring"

// NewTurn is a TurnEntry with five dice.
type NewTurn struct {
	Player  string // an id or a name; may be empty in a game of one
	Round   int    // 0 means whichever is next
	Dice    scoring.Dice
	Box     string // as people write it
	Scratch bool
}

// Correction is a TurnChange with five dice. A nil field stays as it is.
type Correction struct {
	Dice    *scoring.Dice
	Box     *string
	Scratch *bool
}

// PlayTurn is EnterTurn with five dice.
func (s Scope) PlayTurn(gameID string, turn NewTurn) (*Game, error) {
	return s.EnterTurn(gameID, TurnEntry{
		Player: turn.Player, Round: turn.Round, Dice: turn.Dice[:], Box: turn.Box, Scratch: turn.Scratch,
	})
}

// CorrectTurn is ChangeTurn with five dice.
func (s Scope) CorrectTurn(gameID string, turnID int, correction Correction) (*Game, error) {
	change := TurnChange{Box: correction.Box, Scratch: correction.Scratch}
	if correction.Dice != nil {
		change.Dice = correction.Dice[:]
	}
	return s.ChangeTurn(gameID, turnID, change)
}
