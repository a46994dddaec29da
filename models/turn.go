package models

import (
	"context"

	"dicepad/models/domain"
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
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(gameID)
		if err != nil {
			return nil, err
		}
		if err := tx.play(game, turn); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

func (tx *txn) play(game *storedGame, turn NewTurn) error {
	box, err := game.Rules.ParseBox(turn.Box)
	if err != nil {
		return domain.InField("/box", err)
	}
	seat, err := tx.seatForTurn(game, turn.Player)
	if err != nil {
		return domain.InField("/player", err)
	}
	game.LastTurnID++
	return game.apply(game.Play(scoring.Turn{
		ID:     game.LastTurnID,
		Player: game.Seats[seat].Player,
		Round:  turn.Round,
		At:     tx.now,
		Move:   scoring.Move{Dice: turn.Dice, Box: box, Scratch: turn.Scratch},
	}))
}

// seatForTurn never assumes the next player: a repeated request would then score for the one after.
func (tx *txn) seatForTurn(game *storedGame, idOrName string) (int, error) {
	switch {
	case idOrName != "":
		return tx.findSeat(game, idOrName)
	case len(game.Seats) > 1:
		return 0, domain.Invalid(say("turn.no_player"))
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
		return &game.Game, err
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
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(gameID)
		if err != nil {
			return nil, err
		}
		if err := correction.applyTo(game, turnID); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

func (c Correction) applyTo(game *storedGame, turnID int) error {
	place, err := game.Turn(turnID)
	if err != nil {
		return err
	}
	move := game.Turns[place].Move
	if c.Dice != nil {
		move.Dice = *c.Dice
	}
	if c.Scratch != nil {
		move.Scratch = *c.Scratch
	}
	if c.Box != nil {
		if move.Box, err = game.Rules.ParseBox(*c.Box); err != nil {
			return domain.InField("/box", err)
		}
	}
	return game.apply(game.Correct(turnID, move))
}

// UndoTurn takes back a player's latest turn.
func (s Scope) UndoTurn(gameID string, turnID int) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(gameID)
		if err != nil {
			return nil, err
		}
		if err := game.apply(game.Undo(turnID)); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}
