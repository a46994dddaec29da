package sqlite

import (
	"log/slog"
	"path/filepath"
	"testing"
	"testing/fstest"

	"dicepad/models/internal/engine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var notes = engine.Options{Serve: true, Log: slog.Default(), Schema: engine.Schema{Format: 1, Migrations: fstest.MapFS{
	"migrations/sqlite/0001_notes.sql": {Data: []byte("-- +goose Up\nCREATE TABLE notes (text TEXT NOT NULL);")},
}}}

func openNotes(t *testing.T) (db *Database, path string) {
	t.Helper()
	opened := must(Open(t.Context(), filepath.Join(t.TempDir(), "notes.db"), notes))
	t.Cleanup(func() { _ = opened.Close() })
	return opened.Engine.(*Database), opened.Location
}
