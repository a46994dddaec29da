//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"dicepad/api/internal/apitest"
)

func TestABackupUnderLoadHoldsEveryTurnAcknowledgedBeforeIt(t *testing.T) {
	t.Parallel()
	db, backup := apitest.SQLite(t), apitest.SQLite(t)
	players := startCrowd(t, serve(t, db).URL, 8)
	before := players.waitFor(200)
	if _, stderr, status := run(t, "backup", "--db", db, backup); status != 0 {
		t.Fatal(stderr)
	}
	players.waitFor(20)
	players.stop()

	if files := must(os.ReadDir(filepath.Dir(backup))); len(files) != 1 {
		t.Errorf("the backup's folder holds %v", files)
	}
	restored := storedTurns(serve(t, backup))
	for game, turns := range before {
		if restored[game] < turns {
			t.Errorf("%s had %d turns, and has %d in the backup", game, turns, restored[game])
		}
	}
}

func TestABackupThatCannotBeMadeLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	db, folder := apitest.SQLite(t), t.TempDir()
	backup := filepath.Join(folder, "copy.db")
	wantFailure(t, "there is no database", "backup", "--db", db, backup)
	if _, err := os.Stat(db); err == nil {
		t.Error("the backup created its source")
	}
	wantFailure(t, "pg_dump", "backup", "--db", "postgres://localhost/dicepad", backup)

	s := serve(t, db)
	s.Start(`{"players":["Ann"]}`)
	s.signal(syscall.SIGTERM)
	wantFailure(t, "never overwrites", "backup", "--db", db, db)
	wantFailure(t, "cannot write in the folder", "backup", "--db", db, filepath.Join(folder, "missing", "copy.db"))
	wantFailure(t, "not a folder", "backup", "--db", db, folder+"/new/")
	wantFailure(t, "for itself", "backup", "--db", db, db+"-wal")
	apitest.Exec(t, db, "DELETE FROM players")
	wantFailure(t, "failed its check", "backup", "--db", db, backup)
	if files := must(os.ReadDir(folder)); len(files) != 0 {
		t.Errorf("the folder holds %v", files)
	}
}
