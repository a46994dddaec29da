package models

import (
	"cmp"
	"fmt"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// PastGame is a game that was scored elsewhere, and is known by its results.
type PastGame struct {
	Texts
	Rules    *scoring.Rules
	PlayedOn domain.Day
	// Seats come from scoring.BoxesSeat or scoring.TotalSeat. Each one's Name is a player's id or name.
	Seats []scoring.Seat
}

// CreatePastGame stores a past game, and makes a player for each name that is new.
func (s Scope) CreatePastGame(past PastGame) (*Receipt, error) {
	return write(s.locked(), func(tx *txn) (*Receipt, error) {
		game := &storedGame{}
		if err := tx.enter(game, past); err != nil {
			return nil, err
		}
		return tx.createGame(game)
	})
}

// ReplacePastGame overwrites all that was entered for a past game.
func (s Scope) ReplacePastGame(id string, past PastGame) (*Receipt, error) {
	return s.locked().changeGame(id, func(tx *txn, game *storedGame) error {
		if !game.isPast() {
			return problem.Conflict.New("past_game.has_turns")
		}
		if err := tx.checkRulesExist(past.Rules); err != nil {
			return err
		}
		tx.overwrites = overwriting{action: Replacement}
		return tx.enter(game, past)
	})
}

func (tx *txn) enter(game *storedGame, past PastGame) error {
	if err := cmp.Or(game.beginWith(past.Texts, len(past.Seats)), tx.setDay(game, past.PlayedOn)); err != nil {
		return err
	}
	game.Table = scoring.NewGame(past.Rules)
	for i, seat := range past.Seats {
		if err := tx.seat(game, seat.Name, seat); err != nil {
			return problem.At(fmt.Sprintf("/players/%d/player", i), err)
		}
	}
	return nil
}
