package models

import (
	"context"
	"errors"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// TurnEntry is a turn as a player sends it. It has dice, points or a scratch.
type TurnEntry struct {
	Player  string // an id or a name; may be empty in a game of one
	Round   int    // 0 means whichever is next
	Dice    []int
	Points  *int
	Scratch bool
	Box     string    // as people write it
	At      time.Time // none, or one still to come, means now
}

func (tx *txn) readMove(rules *scoring.Rules, e TurnEntry) (scoring.Move, error) {
	roll, err := rollIfGiven(rules, e.Dice, e.Points != nil || e.Scratch)
	if err != nil {
		return scoring.Move{}, err
	}
	move := roll.Into("")
	move.Scratch = e.Scratch
	if e.Points != nil {
		move.Points, move.HasPoints = *e.Points, true
	}
	if err := rules.CheckMove(move); err != nil {
		return move, err
	}
	move.Box, err = tx.readBox(rules, e.Box)
	return move, err
}

func (tx *txn) readBox(rules *scoring.Rules, text string) (scoring.Box, error) {
	read := tx.boxes
	if read == nil {
		read = (*scoring.Rules).ParseBox
	}
	box, err := read(rules, text)
	return box, domain.InField("/box", err)
}

// rollIfGiven lets an empty list pass where a turn needs no dice, since that is how a reply shows none.
func rollIfGiven(rules *scoring.Rules, dice []int, needsNone bool) (scoring.Roll, error) {
	if dice == nil || len(dice) == 0 && needsNone {
		return scoring.Roll{}, nil
	}
	roll, err := rules.NewRoll(dice)
	return roll, domain.InField("/dice", err)
}

// EnterTurn scores a turn. The turn is the last of the game that it returns.
func (s Scope) EnterTurn(gameID string, turn TurnEntry) (*Game, error) {
	if game, err := s.enterOnRecent(gameID, turn); !errors.Is(err, errMustRead) {
		return game, err
	}
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(gameID)
		if err != nil {
			return nil, err
		}
		if _, err := tx.play(game, turn); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

// play takes turns in order. With a refusal, it also returns the place of the first turn that is at fault.
func (tx *txn) play(game *storedGame, entries ...TurnEntry) (place int, err error) {
	turns := make([]scoring.Turn, 0, len(entries))
	var unreadable error
	for _, entry := range entries {
		turn, err := tx.readTurn(game, entry)
		if err != nil {
			unreadable = err
			break
		}
		turns = append(turns, turn)
	}
	played, place, err := game.PlayAll(turns)
	if err != nil {
		return place, err
	}
	game.Game.Game = played
	if len(turns) > 0 {
		game.noteFinish(turns[len(turns)-1].At)
	}
	return len(turns), unreadable
}

// readTurn gives a turn the game's next id.
func (tx *txn) readTurn(game *storedGame, entry TurnEntry) (scoring.Turn, error) {
	move, err := tx.readMove(game.Rules, entry)
	if err != nil {
		return scoring.Turn{}, err
	}
	seat, err := tx.seatForTurn(game, entry.Player)
	if err != nil {
		return scoring.Turn{}, domain.InField("/player", err)
	}
	game.LastTurnID++
	return scoring.Turn{
		ID:     game.LastTurnID,
		Player: game.Seats[seat].Player,
		Round:  entry.Round,
		At:     tx.noLaterThanNow(entry.At),
		Move:   move,
	}, nil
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

// TurnChange holds what to change about a turn. A nil field stays as it is.
type TurnChange struct {
	Dice    []int
	Points  *int
	Scratch *bool
	Box     *string
	// Swap gives the turn's old box to the same player's turn that holds Box.
	Swap bool
}

// ChangeTurn changes any turn, and works the cards out again.
func (s Scope) ChangeTurn(gameID string, turnID int, change TurnChange) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(gameID)
		if err != nil {
			return nil, err
		}
		if err := tx.amend(game, turnID, change); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

func (tx *txn) amend(game *storedGame, turnID int, c TurnChange) (err error) {
	amendment := scoring.Amendment{Points: c.Points, Scratch: c.Scratch, Swap: c.Swap}
	needsNoDice := c.Points != nil || c.Scratch != nil && *c.Scratch
	if amendment.Roll, err = rollIfGiven(game.Rules, c.Dice, needsNoDice); err != nil {
		return err
	}
	if _, err := game.Turn(turnID); err != nil {
		return err
	}
	if c.Box != nil {
		if amendment.Box, err = tx.readBox(game.Rules, *c.Box); err != nil {
			return err
		}
	}
	return game.apply(game.Amend(turnID, amendment))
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
