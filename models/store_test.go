package models

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOddPathsOpenTheFileNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "what? #1 100%25 ü.db")
	store := openAt(t, path)
	game := startGame(store.Home(), "Ann")
	if err := store.Close(); err != nil || !store.Created {
		t.Fatalf("created: %v; closing: %v", store.Created, err)
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 2 || files[1].Name() != filepath.Base(path) {
		t.Errorf("the folder holds %v, want the server's lock and the database", files)
	}
	again := openAt(t, path)
	if _, err := again.Home().Game(t.Context(), game.ID); err != nil || again.Created {
		t.Errorf("created again: %v; reading: %v", again.Created, err)
	}
}

func TestAFileThatIsNotOursIsLeftUntouched(t *testing.T) {
	file := func(content string) func(string) {
		return func(path string) { must(0, os.WriteFile(path, []byte(content), 0o600)) }
	}
	database := func(settings, statement string) func(string) {
		return func(path string) {
			db := must(sql.Open(sqliteDriver(), path+"?"+settings))
			must(db.Exec(statement))
			must(0, db.Close())
		}
	}
	for name, c := range map[string]struct {
		make func(path string)
		want string
	}{
		"text":         {file("Ann,277\n"), "not a dicepad database"},
		"one byte":     {file("x"), "not a dicepad database"},
		"other app":    {database("", "CREATE TABLE games (id)"), "not a dicepad database"},
		"other in WAL": {database("_journal_mode=WAL", "CREATE TABLE notes (id)"), "not a dicepad database"},
		"newer release": {func(path string) {
			must(0, openAt(t, path).Close())
			must(0, os.Remove(filepath.Join(filepath.Dir(path), ".dicepad.db.lock")))
			database("", "INSERT INTO dicepad_migrations (version_id, is_applied) VALUES (99, 1)")(path)
		}, "newer dicepad (format 99"},
	} {
		path := newPath(t)
		c.make(path)
		before := must(os.ReadFile(path))
		_, err := Open(t.Context(), settingsFor(path))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
		files := must(os.ReadDir(filepath.Dir(path)))
		if len(files) != 1 || !bytes.Equal(must(os.ReadFile(path)), before) {
			t.Errorf("%s: the file changed, or its folder now holds %v", name, files)
		}
	}
}

func TestReleasedMigrationsAreNeverEdited(t *testing.T) {
	for name, want := range map[string]string{
		"sqlite/0001_format_1.sql":   "4a8c7d308921cfc9",
		"postgres/0001_format_1.sql": "3071fc50442c8d86",
		"sqlite/0002_format_2.sql":   "ae72cbe48ca56b50",
		"postgres/0002_format_2.sql": "2ea7316bd3b1e3ef",
	} {
		if got := fmt.Sprintf("%.8x", sha256.Sum256(must(migrations.ReadFile("migrations/"+name)))); got != want {
			t.Errorf("%s has changed. Put the change in a new migration.", name)
		}
	}
}
