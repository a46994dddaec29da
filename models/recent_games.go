package models

import (
	"errors"
	"slices"

	"gorm.io/gorm"
)

// A server remembers the games that it wrote last, so that a turn need not work every card out again.
// The database still decides: a remembered game is used only if its row, once locked, is as it was left.

// These bound that memory at some 15 MB.
const (
	recentGames     = 256
	mostRecentTurns = 256
)

// remember is called once a game's change has been committed.
func (s *Store) remember(game *storedGame) {
	if len(game.Turns) <= mostRecentTurns && !game.cardsAreFull() {
		s.recent.Add(game.ID, game)
	} else {
		s.recent.Remove(game.ID)
	}
}

// lockRecent returns nil unless the game is remembered just as it is stored.
func (tx *txn) lockRecent(id string) (*storedGame, error) {
	recent, ok := tx.store.recent.Get(id)
	if !ok || recent.row.HouseholdID != tx.household || recent.Deleted {
		return nil, nil
	}
	// Every change raises the version. The turns are compared too, in case a backup was restored.
	if stored, err := tx.lockProgress(id); err != nil || stored != (progress{recent.row.Version, recent.row.Turns, false}) {
		return nil, ignoreMissing(err)
	}
	rules, err := tx.ruleSet(recent.row.Rules) // which may have been renamed
	if err != nil || rules.Rules != recent.Rules {
		return nil, err
	}
	return recent.snapshot(), nil
}

func ignoreMissing(err error) error {
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return nil
	}
	return err
}

// snapshot is a copy that whoever is given the game cannot change.
func (g *storedGame) snapshot() *storedGame {
	kept := &storedGame{Game: g.Game, row: g.row, seats: g.seats}
	kept.Seats, kept.Turns = slices.Clone(g.Seats), slices.Clone(g.Turns)
	return kept
}
