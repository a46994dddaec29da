package models

import (
	"cmp"
	"context"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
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
	move := scoring.Move{Dice: roll, Scratch: e.Scratch}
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
	return box, problem.At("/box", err)
}

// rollIfGiven lets an empty list pass where a turn needs no dice, since that is how a reply shows none.
func rollIfGiven(rules *scoring.Rules, dice []int, needsNone bool) (scoring.Dice, error) {
	if dice == nil || len(dice) == 0 && needsNone {
		return scoring.Dice{}, nil
	}
	roll, err := rules.NewRoll(dice)
	return roll, problem.At("/dice", err)
}

// EnterTurn scores a turn.
func (s Scope) EnterTurn(gameID string, turn TurnEntry) (*Receipt, error) {
	return s.changeGame(gameID, func(tx *txn, game *storedGame) error {
		_, err := tx.play(game, turn)
		return err
	})
}

// play takes turns in order. With a refusal, it also returns the place of the first turn that is at fault.
func (tx *txn) play(game *storedGame, entries ...TurnEntry) (place int, err error) {
	turns := make([]scoring.Turn, 0, len(entries))
	ids := map[string]string{} // spares a whole game a query for each turn that spells its player another way
	var unreadable error
	for _, entry := range entries {
		written := entry.Player
		entry.Player = cmp.Or(ids[written], written)
		turn, err := tx.readTurn(game, entry)
		if err != nil {
			unreadable = err
			break
		}
		ids[written] = turn.Player
		turns = append(turns, turn)
	}
	played, place, err := game.PlayAll(turns)
	if err != nil {
		return place, err
	}
	game.Table = played
	if len(turns) > 0 {
		game.noteFinish(turns[len(turns)-1].At)
		if first := game.Turns[0].At; first.Before(game.StartedAt) {
			game.StartedAt = first
		}
	}
	return len(turns), unreadable
}

// readTurn gives a turn the game's next id.
func (tx *txn) readTurn(game *storedGame, entry TurnEntry) (scoring.Turn, error) {
	move, err := tx.readMove(game.Rules, entry)
	if err != nil {
		return scoring.Turn{}, err
	}
	// The next player is never assumed: a repeated request would then score for the one after.
	seat := 0
	if entry.Player != "" {
		seat, err = tx.findSeat(game, entry.Player)
	} else if len(game.Seats) > 1 {
		err = problem.Invalid.New("turn.no_player")
	}
	if err != nil {
		return scoring.Turn{}, problem.At("/player", err)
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

// GameAndSeat returns a game and the seat of a player in it. No player means whoever is next.
func (s Scope) GameAndSeat(ctx context.Context, gameID, player string) (*domain.Game, int, error) {
	var seat int
	game, err := read(ctx, s, func(tx *txn) (*domain.Game, error) {
		game, err := tx.liveGame(gameID)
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
func (s Scope) ChangeTurn(gameID string, turnID int, change TurnChange) (*Receipt, error) {
	return s.changeGame(gameID, func(tx *txn, game *storedGame) error { return tx.amend(game, turnID, change) })
}

func (tx *txn) amend(game *storedGame, turnID int, c TurnChange) (err error) {
	amendment := scoring.Amendment{Points: c.Points, Scratch: c.Scratch, Swap: c.Swap}
	needsNoDice := c.Points != nil || c.Scratch != nil && *c.Scratch
	if amendment.Dice, err = rollIfGiven(game.Rules, c.Dice, needsNoDice); err != nil {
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
	tx.overwrites = overwriting{Correction, turnID}
	return game.apply(game.Amend(turnID, amendment))
}

// UndoTurn takes back a player's latest turn, or with evenIfEarlier any turn.
func (s Scope) UndoTurn(gameID string, turnID int, evenIfEarlier bool) (*Receipt, error) {
	return s.changeGame(gameID, func(tx *txn, game *storedGame) error {
		tx.overwrites = overwriting{Undo, turnID}
		if evenIfEarlier {
			return game.apply(game.Erase(turnID))
		}
		return game.apply(game.Undo(turnID))
	})
}
