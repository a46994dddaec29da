package models

import (
	"slices"

	"dicepad/models/domain"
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
	if game.fromMemory {
		return 0, errMustRead
	}
	if seat, known := game.seatsByAlias[idOrName]; known {
		return seat, nil
	}
	missing := domain.Refuse(domain.UnknownPlayer, say("seat.not_found", idOrName))
	player, err := tx.findPlayer(idOrName)
	if err != nil {
		return 0, orRefusal(err, missing)
	}
	seat, ok := game.SeatOf(player.ID)
	if !ok {
		if seat, err = tx.seatMergedWith(game, player.ID); err != nil {
			return 0, orRefusal(err, missing)
		}
	}
	if game.seatsByAlias == nil {
		game.seatsByAlias = map[string]int{}
	}
	game.seatsByAlias[idOrName] = seat
	return seat, nil
}

// seatMergedWith finds a seat whose player has been merged since the game was read, which PostgreSQL
// allows while the game is locked. It is one statement, so that no further merge can fall within it.
func (tx *txn) seatMergedWith(game *storedGame, player string) (int, error) {
	seated := make([]string, len(game.Seats))
	for i, seat := range game.Seats {
		seated[i] = seat.Player
	}
	heir := tx.Model(&playerRow{}).Select("COALESCE(NULLIF(merged_into, ''), id)").Where("id = ?", player)
	var merged playerRow
	err := tx.Take(&merged, "id IN ? AND (?) IN (id, merged_into)", seated, heir).Error
	return slices.Index(seated, merged.ID), err
}
