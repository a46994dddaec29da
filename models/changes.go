package models

import (
	"fmt"
	"strings"

	"dicepad/models/domain"
)

// Change tells of a write after it has been committed.
type Change struct {
	// Household is empty if anything at all may have changed.
	Household string
	// GameID is empty if any of the household's games, players, rule sets or keys may have changed.
	GameID string
	// Game is the game after the write, if it is at hand. It must not be modified.
	Game *domain.Game
	// OnlyKeys is true if all that changed is which keys there are, or what they reach.
	OnlyKeys bool
}

// OnChange names the function that hears of every change. It must not block.
func (s *Store) OnChange(listener func(Change)) { s.listener.Store(&listener) }

func (s *Store) publish(change Change) {
	if listener := s.listener.Load(); listener != nil {
		(*listener)(change)
	}
}

// announce has a change published if, and only after, the transaction commits.
func (tx *txn) announce(game *domain.Game) {
	tx.changes = append(tx.changes, Change{Household: tx.household, GameID: game.ID, Game: game})
}

// announceAll is for a change to many games, or to players or rule sets.
func (tx *txn) announceAll() { tx.changes = append(tx.changes, Change{Household: tx.household}) }

// announceKeys has the streams check their keys again.
func (tx *txn) announceKeys() {
	tx.changes = append(tx.changes, Change{Household: tx.household, OnlyKeys: true})
}

// notice is the change as the other servers on a database are told of it.
func (c Change) notice() string { return fmt.Sprint(c.Household, ",", c.GameID, ",", c.OnlyKeys) }

// hear publishes another server's change here.
func (s *Store) hear(notice string) {
	parts := append(strings.Split(notice, ","), "", "") // a later release may say more
	s.publish(Change{Household: parts[0], GameID: parts[1], OnlyKeys: parts[2] == "true"})
}

func (tx *txn) tellOtherServers() {
	for _, change := range tx.changes {
		tx.spoil(tx.store.db.Notify(tx.DB, change.notice()))
	}
}
