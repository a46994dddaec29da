package models

import (
	"database/sql"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func settingsFor(path string) Settings {
	return Settings{Location: path, Backups: BackupsOff, Clock: time.Now, Log: slog.Default()}
}

// visitAt opens a database as a command does, beside its server or without one.
func visitAt(t *testing.T, path string) *Store {
	t.Helper()
	store := must(visit(t.Context(), path, false))
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func openAt(t *testing.T, path string) *Store {
	t.Helper()
	store, err := Open(t.Context(), settingsFor(path))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func newPath(t *testing.T) string {
	t.Helper()
	return filepath.Join(t.TempDir(), "dicepad.db")
}

func setupFor(players ...string) NewGame {
	rules := must(scoring.ParseRules("yahtzee"))
	return NewGame{Rules: rules, Joker: rules.Jokers[0], Order: scoring.SeatOrder, Players: players}
}

func startGame(s Scope, players ...string) *domain.Game {
	return must(s.StartGame(setupFor(players...))).Game
}

func sqliteDriver() string {
	if slices.Contains(sql.Drivers(), "sqlite") {
		return "sqlite"
	}
	return "sqlite3"
}

func scratch(box string) TurnEntry { return TurnEntry{Box: box, Scratch: true} }

func signUp(store *Store) Scope {
	household, _, err := store.SignUp(HouseholdChange{Name: new("Next door")})
	return Scope{store: store, household: must(household, err).ID}
}
