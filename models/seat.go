package models

import (
	"errors"

	"gorm.io/gorm"

	"dicepad/scoring"
)

// Join seats a latecomer, and makes a player if the name is new.
func (s Scope) Join(gameID, idOrName string) (*Game, error) {
	return s.changeGameAndPlayers(gameID, func(tx *txn, game *Game) error {
		player, err := tx.findOrAddPlayer(idOrName)
		if err != nil {
			return InField("/player", err)
		}
		game.Game, err = game.Join(player.ID, player.Name)
		return err
	})
}

// SeatChange holds what to change about a seat. A nil field stays as it is.
type SeatChange struct {
	Left *bool
	Seat *int
}

// ChangeSeat lets a player leave, come back or move.
func (s Scope) ChangeSeat(gameID, idOrName string, change SeatChange) (*Game, error) {
	return s.changeGame(gameID, func(tx *txn, game *Game) error {
		seat, err := tx.findSeat(game, idOrName)
		if err != nil {
			return asNotFound(err)
		}
		if change.Left != nil {
			if game.Game, err = game.SetLeft(seat, *change.Left); err != nil {
				return err
			}
		}
		if change.Seat != nil {
			game.Game, err = game.MoveSeat(seat, *change.Seat)
		}
		return InField("/seat", err)
	})
}

// RemoveSeat takes a player who has no turns out of a game.
func (s Scope) RemoveSeat(gameID, idOrName string) (*Game, error) {
	return s.changeGame(gameID, func(tx *txn, game *Game) error {
		seat, err := tx.findSeat(game, idOrName)
		if err != nil {
			return asNotFound(err)
		}
		game.Game, err = game.RemoveSeat(seat)
		return err
	})
}

// asNotFound is for a player who was named in a path, not in a body or a query.
func asNotFound(err error) error {
	if HasCode(err, UnknownPlayer) {
		return &Error{Code: scoring.NotFound, Detail: err.Error()}
	}
	return err
}

// findSeat finds the seat of a player who is named by id or by name.
func (tx *txn) findSeat(game *Game, idOrName string) (int, error) {
	for i := range game.Seats {
		if game.Seats[i].Player == idOrName || game.Seats[i].Name == idOrName {
			return i, nil
		}
	}
	player, err := tx.findPlayer(idOrName)
	if err != nil && !errors.Is(err, gorm.ErrRecordNotFound) {
		return 0, err
	}
	seat, ok := game.SeatOf(player.ID)
	if !ok {
		return 0, refuse(UnknownPlayer, "There is no player %.70q in this game.", idOrName)
	}
	return seat, nil
}
