package models

import (
	"cmp"
	"context"
	"fmt"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// NewGame is what it takes to start a game.
type NewGame struct {
	Name     string
	Rules    *scoring.Rules
	Joker    scoring.Joker
	Order    scoring.TurnOrder
	PlayedOn Day      // none means today
	Players  []string // ids or names, in seat order
}

// CreateGame starts a game, and makes a player for each name that is new.
func (s Scope) CreateGame(setup NewGame) (*Game, error) {
	name, err := domain.CleanLabel(setup.Name)
	if err != nil {
		return nil, domain.InField("/name", err)
	}
	if err := domain.CheckSeatCount(len(setup.Players)); err != nil {
		return nil, domain.InField("/players", err)
	}
	return write(s, func(tx *txn) (*Game, error) {
		household, err := tx.lockHousehold()
		if err != nil {
			return nil, err
		}
		game := &storedGame{Game: Game{Name: name, PlayedOn: setup.PlayedOn}}
		game.Rules, game.Joker, game.Order = setup.Rules, setup.Joker, setup.Order
		if game.PlayedOn == "" {
			if game.PlayedOn, err = s.store.today(household); err != nil {
				return nil, err
			}
		}
		for i, player := range setup.Players {
			if err := tx.seat(game, player, scoring.DiceSeat(game.Rules, game.Joker)); err != nil {
				return nil, domain.InField(fmt.Sprintf("/players/%d", i), err)
			}
		}
		return tx.createGame(game)
	})
}

// seat gives a player a seat in a game that is being set up.
func (tx *txn) seat(game *storedGame, idOrName string, seat scoring.Seat) error {
	player, err := tx.findOrAddPlayer(idOrName)
	if err != nil {
		return err
	}
	if _, twice := game.SeatOf(player.ID); twice {
		return domain.Invalid(say("game.named_twice", player.Name))
	}
	seat.Player, seat.Name = player.ID, player.Name
	return game.apply(game.Seated(seat))
}

// Game returns a game that has not been deleted.
func (s Scope) Game(ctx context.Context, id string) (*Game, error) {
	game, err := s.GameEvenIfDeleted(ctx, id)
	if err == nil && game.Deleted {
		return nil, noSuchGame(id)
	}
	return game, err
}

// GameEvenIfDeleted returns a game whatever its status.
func (s Scope) GameEvenIfDeleted(ctx context.Context, id string) (*Game, error) {
	game, err := read(ctx, s, func(tx *txn) (*storedGame, error) { return tx.anyGame(id, forReading) })
	if err != nil {
		return nil, err
	}
	return &game.Game, nil
}

// GameChange holds what to change about a game. A nil or empty field stays as it is.
type GameChange struct {
	Name      *string // "" clears it
	PlayedOn  Day
	Order     scoring.TurnOrder
	Abandoned *bool
}

// UpdateGame changes a game's details, or abandons or resumes it.
func (s Scope) UpdateGame(id string, change GameChange) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(id)
		if err != nil {
			return nil, err
		}
		if err := change.applyTo(game); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

func (c GameChange) applyTo(game *storedGame) (err error) {
	if game.isPast() && c.Order != "" && c.Order != game.Order {
		return conflict(say("past_game.no_turn_order"))
	}
	game.PlayedOn = cmp.Or(c.PlayedOn, game.PlayedOn)
	game.Order = cmp.Or(c.Order, game.Order)
	if c.Name != nil {
		if game.Name, err = domain.CleanLabel(*c.Name); err != nil {
			return domain.InField("/name", err)
		}
	}
	if c.Abandoned != nil {
		return game.apply(game.SetAbandoned(*c.Abandoned))
	}
	return nil
}

// DeleteGame puts a game away. Nothing is erased.
func (s Scope) DeleteGame(id string) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(id)
		if err != nil {
			return nil, err
		}
		game.Deleted = true
		return tx.saveGame(game)
	})
}

// RestoreGame brings a deleted game back as it was.
func (s Scope) RestoreGame(id string) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.anyGame(id, forWriting)
		if err != nil {
			return nil, err
		}
		if err := tx.attempt.checkVersion(game.Version); err != nil {
			return nil, err
		}
		game.Deleted = false
		return tx.saveGame(game)
	})
}
