package models

import (
	"errors"
	"slices"
)

// A server remembers the games that it wrote last. A turn on one of them is worked out before it lines up for the
// writer, which bounds the turns of all households. The database still decides: such a turn is stored only if
// the game's row is as it was left. Otherwise, and for every refusal, the game is locked and read as usual.

// These bound that memory at some 15 MB.
const (
	recentGames     = 256
	mostRecentTurns = 256
)

// errMustRead says that memory did not suffice for a turn, and that nothing was stored.
var errMustRead = errors.New("the game must be read")

// remember is called once a game's change has been committed.
func (s *Store) remember(game *storedGame) {
	if len(game.Turns) > mostRecentTurns || game.cardsAreFull() || game.Deleted {
		s.recent.Remove(game.ID)
		return
	}
	kept := storedGame{Game: game.Game, row: game.row, seats: game.seats, fromMemory: true}
	kept.Seats, kept.Turns = slices.Clone(game.Seats), slices.Clone(game.Turns) // its caller may change those
	s.recent.Add(game.ID, kept)
}

func (s Scope) enterOnRecent(id string, turn TurnEntry) (*Game, error) {
	game, found := s.store.recent.Peek(id)
	if !found || game.row.HouseholdID != s.household || s.attempt.checkVersion(game.Version) != nil {
		return nil, errMustRead
	}
	if _, err := s.txnOn(nil).play(&game, turn); err != nil {
		return nil, errMustRead
	}
	return write(s, func(tx *txn) (*Game, error) {
		if rules, err := tx.ruleSet(game.row.Rules); err != nil || rules.Rules != game.Rules { // they were renamed
			return nil, errMustRead
		}
		return tx.saveGame(&game)
	})
}
