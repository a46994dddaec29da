package models

import (
	"errors"

	"dicepad/models/domain"

	"gorm.io/gorm"
)

// Join seats a latecomer, and makes a player if the name is new.
func (s Scope) Join(gameID, idOrName string) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGameAndPlayers(gameID)
		if err != nil {
			return nil, err
		}
		player, err := tx.findOrAddPlayer(idOrName)
		if err != nil {
			return nil, domain.InField("/player", err)
		}
		if err := game.apply(game.Join(player.ID, player.Name)); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

// SeatChange holds what to change about a seat. A nil field stays as it is.
type SeatChange struct {
	Left *bool
	Seat *int
}

// ChangeSeat lets a player leave, come back or move.
func (s Scope) ChangeSeat(gameID, idOrName string, change SeatChange) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(gameID)
		if err != nil {
			return nil, err
		}
		seat, err := tx.findSeat(game, idOrName)
		if err != nil {
			return nil, asNotFound(err)
		}
		if err := change.applyTo(game, seat); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

func (c SeatChange) applyTo(game *storedGame, seat int) error {
	if c.Left != nil {
		if err := game.apply(game.SetLeft(seat, *c.Left)); err != nil {
			return err
		}
	}
	if c.Seat != nil {
		return domain.InField("/seat", game.apply(game.MoveSeat(seat, *c.Seat)))
	}
	return nil
}

// RemoveSeat takes a player who has no turns out of a game.
func (s Scope) RemoveSeat(gameID, idOrName string) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.lockGame(gameID)
		if err != nil {
			return nil, err
		}
		seat, err := tx.findSeat(game, idOrName)
		if err != nil {
			return nil, asNotFound(err)
		}
		if err := game.apply(game.RemoveSeat(seat)); err != nil {
			return nil, err
		}
		return tx.saveGame(game)
	})
}

// asNotFound is for a player who was named in a path, not in a body or a query.
func asNotFound(err error) error {
	if domain.HasCode(err, domain.UnknownPlayer) {
		return notFound(domain.MessageOf(err))
	}
	return err
}

// findSeat finds the seat of a player who is named by id or by name.
func (tx *txn) findSeat(game *storedGame, idOrName string) (int, error) {
	for i := range game.Seats {
		if game.Seats[i].Player == idOrName || game.Seats[i].Name == idOrName {
			return i, nil
		}
	}
	if seat, known := game.seatsByAlias[idOrName]; known {
		return seat, nil
	}
	player, err := tx.findPlayer(idOrName)
	if err != nil && !errors.Is(err, gorm.ErrRecordNotFound) {
		return 0, err
	}
	seat, ok := game.SeatOf(player.ID)
	if !ok {
		return 0, domain.Refuse(domain.UnknownPlayer, say("seat.not_found", idOrName))
	}
	if game.seatsByAlias == nil {
		game.seatsByAlias = map[string]int{}
	}
	game.seatsByAlias[idOrName] = seat
	return seat, nil
}
