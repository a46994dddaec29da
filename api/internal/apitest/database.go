package apitest

import (
	"path/filepath"
	"testing"
)

// OnEachDatabase runs a test on a new, empty database of each kind.
func OnEachDatabase(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, SQLite(t))
	})
}

// SQLite returns the path of a database that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "dicepad.db") }
