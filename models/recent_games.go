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
		s.recent.Add(game.ID, game.snapshot())
	} else {
		s.recent.Remove(game.ID)
	}
}

// lockRecent returns nil unless the game is remembered just as it is stored.
// The game is then this write's alone, and is remembered again if that commits.
func (tx *txn) lockRecent(id string) (*storedGame, error) {
	if !tx.store.recent.Contains(id) {
		return nil, nil
	}
	stored, err := tx.lockProgress(id)
	if err != nil {
		return nil, ignoreMissing(err)
	}
	recent, found := tx.store.recent.Peek(id) // under the lock, so that no other write takes it too
	tx.store.recent.Remove(id)
	// Every change raises the version. The turns are compared too, in case a backup was restored.
	if !found || recent.Deleted || stored != (progress{version: recent.row.Version, turns: recent.row.Turns}) {
		return nil, nil
	}
	rules, err := tx.ruleSet(recent.row.Rules) // which may have been renamed
	if err != nil || rules.Rules != recent.Rules {
		return nil, err
	}
	return recent, nil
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
