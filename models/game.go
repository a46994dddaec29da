package models

import (
	"cmp"
	"context"

	"dicepad/models/domain"
	"dicepad/scoring"
)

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
	Note      *string // "" clears it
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
	if c.Note != nil {
		if game.Note, err = domain.CleanNote(*c.Note); err != nil {
			return domain.InField("/note", err)
		}
	}
	if c.Abandoned != nil {
		return game.apply(game.SetAbandoned(*c.Abandoned))
	}
	return nil
}

// DeleteGame puts a game away, even one that is damaged. Nothing is erased.
func (s Scope) DeleteGame(id string) error {
	defer s.store.retryBackup()
	return s.commit(func(tx *txn) error {
		game, err := tx.lockGame(id)
		if isDamage(err) {
			return tx.deleteDamaged(id)
		} else if err != nil {
			return err
		}
		game.Deleted = true
		_, err = tx.saveGame(game)
		return err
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
