package models

import (
	"dicepad/scoring"
)

// A server remembers the games that it has just stored. If the next write finds a game's row as it was left,
// it need not read the game and replay its turns again. That earns a third more turns a second.

// These bound that memory at some 15 MB.
const (
	gamesRemembered     = 256
	mostTurnsRemembered = 256
)

// remember is called once a game's change has been committed. Nothing modifies a table: a change makes a new one.
func (s *Store) remember(game *storedGame) {
	if len(game.Turns) > mostTurnsRemembered || game.Status() != scoring.InProgress {
		s.remembered.Remove(game.ID)
		return
	}
	s.remembered.Add(game.ID, *game)
}

// lockRemembered returns nil unless the database shows that a game is as it is remembered.
// Every change raises the version, but for a rename or a merge that is not settled, and a new name for the rules.
// The turns are compared too, in case a backup was restored under the server.
func (tx *txn) lockRemembered(id string) (*storedGame, error) {
	game, found := tx.store.remembered.Peek(id)
	if !found {
		return nil, nil
	}
	const asLeft = `id = ? AND household_id = ? AND version = ? AND turns = ?
		AND NOT EXISTS (SELECT 1 FROM players WHERE household_id = games.household_id AND ` + isUnsettled + `)`
	same := tx.Model(&gameRow{}).Clauses(forUpdate).Where(asLeft, id, tx.household, game.Version, game.row.Turns)
	if locked := same.Select("seq").Find(&game.row.Seq); locked.RowsAffected == 0 {
		return nil, locked.Error
	}
	if rules, _ := tx.ruleSet(game.row.Rules); rules.Rules != game.Rules { // a failure comes again when it is read
		return nil, nil
	}
	return &game, nil
}
