package models

import "strings"

// Change tells of a write after it has been committed.
type Change struct {
	// Household is empty if anything at all may have changed.
	Household string
	// GameID is empty if any of the household's games or keys may have changed.
	GameID string
	// Game is the game after the write, if it is at hand. It must not be modified.
	Game *Game
}

// OnChange names the function that hears of every change. It must not block.
func (s *Store) OnChange(listener func(Change)) { s.listener.Store(&listener) }

func (s *Store) publish(change Change) {
	if listener := s.listener.Load(); listener != nil {
		(*listener)(change)
	}
}

// announce has a change published if, and only after, the transaction commits.
func (tx *txn) announce(game *Game) {
	change := Change{Household: tx.household, Game: game}
	if game != nil {
		change.GameID = game.ID
	}
	tx.changes = append(tx.changes, change)
}

// notice is the change as the other servers on a database are told of it.
func (c Change) notice() string { return c.Household + "," + c.GameID }

// hear publishes another server's change here.
func (s *Store) hear(notice string) {
	household, rest, _ := strings.Cut(notice, ",")
	game, _, _ := strings.Cut(rest, ",") // a later release may say more
	s.publish(Change{Household: household, GameID: game})
}

func (s *Store) tellOtherServers(tx *txn) error {
	for _, change := range tx.changes {
		if err := s.db.Notify(tx.DB, change.notice()); err != nil {
			return err
		}
	}
	return nil
}
