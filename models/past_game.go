package models

import (
	"fmt"

	"dicepad/scoring"
)

// PastGame is a game that was scored elsewhere, and is known by its results.
type PastGame struct {
	Name     string
	Rules    *scoring.Rules
	PlayedOn Day
	// Seats come from scoring.BoxesSeat or scoring.TotalSeat. Each one's Name is a player's id or name.
	Seats []scoring.Seat
}

// CreatePastGame stores a past game, and makes a player for each name that is new.
func (s Scope) CreatePastGame(past PastGame) (*Game, error) {
	return s.writeGame(func(tx *txn) (*Game, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return nil, err
		}
		game := &Game{}
		if err := tx.enter(game, past); err != nil {
			return nil, err
		}
		return game, tx.insertGame(game)
	})
}

// ReplacePastGame overwrites all that was entered for a past game.
func (s Scope) ReplacePastGame(id string, past PastGame) (*Game, error) {
	return s.changeGameAndPlayers(id, func(tx *txn, game *Game) error {
		if !game.isPast() {
			return refuse(scoring.Conflict, "This game was scored turn by turn. Correct its turns instead.")
		}
		return tx.enter(game, past)
	})
}

func (g *Game) isPast() bool { return g.Seats[0].Entry != scoring.FromDice }

func (tx *txn) enter(game *Game, past PastGame) (err error) {
	if game.Name, err = CleanLabel(past.Name); err != nil {
		return InField("/name", err)
	}
	if err := checkSeatCount(len(past.Seats)); err != nil {
		return InField("/players", err)
	}
	game.PlayedOn, game.Game = past.PlayedOn, scoring.NewGame(past.Rules)
	for i, seat := range past.Seats {
		if err := tx.seat(game, seat.Name, seat); err != nil {
			return InField(fmt.Sprintf("/players/%d/player", i), err)
		}
	}
	return nil
}
