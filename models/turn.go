package models

import (
	"context"

	"dicepad/scoring"
)

// NewTurn is a turn as a player sends it.
type NewTurn struct {
	Player  string // an id or a name; may be empty in a game of one
	Round   int    // 0 means whichever is next
	Dice    scoring.Dice
	Box     string // as people write it
	Scratch bool
}

// PlayTurn scores a turn. The turn is the last of the game that it returns.
func (s Scope) PlayTurn(gameID string, turn NewTurn) (*Game, error) {
	return s.changeGame(gameID, func(tx *txn, game *Game) error {
		box, err := game.Rules.ParseBox(turn.Box)
		if err != nil {
			return InField("/box", err)
		}
		seat, err := tx.seatForTurn(game, turn.Player)
		if err != nil {
			return InField("/player", err)
		}
		game.lastTurnID++
		game.Game, err = game.Play(scoring.Turn{
			ID: game.lastTurnID, Player: game.Seats[seat].Player, Round: turn.Round, At: tx.now,
			Move: scoring.Move{Dice: turn.Dice, Box: box, Scratch: turn.Scratch},
		})
		return err
	})
}

// seatForTurn never assumes the next player: a repeated request would then score for the one after.
func (tx *txn) seatForTurn(game *Game, idOrName string) (int, error) {
	switch {
	case idOrName != "":
		return tx.findSeat(game, idOrName)
	case len(game.Seats) > 1:
		return 0, refuse(scoring.Invalid, "Name the player whose turn this is.")
	default:
		return 0, nil
	}
}

// GameAndSeat returns a game and the seat of a player in it. No player means whoever is next.
func (s Scope) GameAndSeat(ctx context.Context, gameID, player string) (*Game, int, error) {
	var seat int
	game, err := read(ctx, s, func(tx *txn) (*Game, error) {
		game, err := tx.liveGame(gameID, forReading)
		if err != nil {
			return nil, err
		}
		if player == "" {
			seat, _ = game.Next()
		} else {
			seat, err = tx.findSeat(game, player)
		}
		return game, err
	})
	return game, seat, err
}

// Correction holds what to change about a turn. A nil field stays as it is.
type Correction struct {
	Dice    *scoring.Dice
	Box     *string
	Scratch *bool
}

// CorrectTurn changes any turn, and works the cards out again.
func (s Scope) CorrectTurn(gameID string, turnID int, correction Correction) (*Game, error) {
	return s.changeGame(gameID, func(_ *txn, game *Game) error {
		place, err := game.Turn(turnID)
		if err != nil {
			return err
		}
		move := game.Turns[place].Move
		if correction.Dice != nil {
			move.Dice = *correction.Dice
		}
		if correction.Scratch != nil {
			move.Scratch = *correction.Scratch
		}
		if correction.Box != nil {
			if move.Box, err = game.Rules.ParseBox(*correction.Box); err != nil {
				return InField("/box", err)
			}
		}
		game.Game, err = game.Correct(turnID, move)
		return err
	})
}

// UndoTurn takes back a player's latest turn.
func (s Scope) UndoTurn(gameID string, turnID int) (*Game, error) {
	return s.changeGame(gameID, func(_ *txn, game *Game) (err error) {
		game.Game, err = game.Undo(turnID)
		return err
	})
}
