package models

import (
	"fmt"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// PastGame is a game that was scored elsewhere, and is known by its results.
type PastGame struct {
	Name     string
	Note     string
	Rules    *scoring.Rules
	PlayedOn Day
	// Seats come from scoring.BoxesSeat or scoring.TotalSeat. Each one's Name is a player's id or name.
	Seats []scoring.Seat
}

// CreatePastGame stores a past game, and makes a player for each name that is new.
func (s Scope) CreatePastGame(past PastGame) (*Game, error) {
	return gameOf(write(s, func(tx *txn) (*Receipt, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return nil, err
		}
		game := &storedGame{}
		if err := tx.enter(game, past); err != nil {
			return nil, err
		}
		return tx.createGame(game)
	}))
}

// ReplacePastGame overwrites all that was entered for a past game.
func (s Scope) ReplacePastGame(id string, past PastGame) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGameAndPlayers(id)
		if err != nil {
			return nil, err
		}
		if !game.isPast() {
			return nil, conflict(say("past_game.has_turns"))
		}
		if err := tx.checkRulesExist(past.Rules); err != nil {
			return nil, err
		}
		if err := tx.enter(game, past); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

func (tx *txn) enter(game *storedGame, past PastGame) (err error) {
	if game.Name, err = domain.CleanLabel(past.Name); err != nil {
		return domain.InField("/name", err)
	}
	if game.Note, err = domain.CleanNote(past.Note); err != nil {
		return domain.InField("/note", err)
	}
	if err := domain.CheckSeatCount(len(past.Seats)); err != nil {
		return domain.InField("/players", err)
	}
	game.PlayedOn = past.PlayedOn
	game.Game.Game = scoring.NewGame(past.Rules)
	for i, seat := range past.Seats {
		if err := tx.seat(game, seat.Name, seat); err != nil {
			return domain.InField(fmt.Sprintf("/players/%d/player", i), err)
		}
	}
	return nil
}
