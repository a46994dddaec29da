package models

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
