//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"dicepad/api/internal/apitest"
)

func TestABackupUnderLoadHoldsEveryTurnAcknowledgedBeforeIt(t *testing.T) {
	t.Parallel()
	db, backup := apitest.SQLite(t), apitest.SQLite(t)
	players := startCrowd(t, serve(t, db).Client, 8)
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

func TestTheManualsRestoreSteps(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	folder := filepath.Dir(db)
	s := serve(t, db)
	id := s.Start(`{"players":["Ann"]}`).ID
	s.signal(syscall.SIGTERM)
	s = serve(t, db, "--backups", filepath.Join(folder, "backups"))
	backup := must(filepath.Glob(filepath.Join(folder, "backups", "*")))[0]

	seen := map[string]bool{}
	for _, box := range []string{"ones", "twos"} {
		game := s.Table(id)
		game.Game().Has("last_turn", nil)
		tag := game.Play("", "12346", box).Header.Get("ETag")
		if seen[tag] {
			t.Errorf("%s stands for two states of the game", tag)
		}
		seen[tag] = true
		time.Sleep(2 * time.Second) // a renewed version counts on a game changing less than once a second
		s.signal(syscall.SIGKILL)   // which leaves the turn in the -wal file

		steps := blockOf(t, "docs/running.md", "dicepad restore ")
		steps = regexp.MustCompile(`backups/\S+`).ReplaceAllLiteralString(steps, backup)
		shell := exec.Command("sh", "-e", "-c", steps)
		shell.Dir, shell.Env = folder, append(os.Environ(), "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
		if printed, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, printed)
		}
		s = serve(t, db)
		s.With("If-Match", tag).Table(id).Offer("", "12346", "chance").Want(412)
	}
	wantFailure(t, "cannot write in the folder", "--addr", "127.0.0.1:0", "--db", db, "--backups", db)
}

func TestARestoreTakesOnlyASoundBackupAndKeepsWhatItReplaces(t *testing.T) {
	t.Parallel()
	folder, backup, broken := t.TempDir(), apitest.SQLite(t), apitest.SQLite(t)
	db := filepath.Join(folder, "family.db")
	s := serve(t, db)
	s.Start(`{"players":["Ann"]}`)
	run(t, "backup", "--db", db, backup)
	run(t, "backup", "--db", db, broken)
	apitest.Exec(t, broken, "DELETE FROM players")
	wantFailure(t, "stop its server first", "restore", "--db", db, backup)
	s.Start(`{"players":["Bo"]}`)
	s.signal(syscall.SIGKILL)

	wantFailure(t, "there is no database", "restore", "--db", db, backup+"x")
	wantFailure(t, "not a dicepad database", "restore", "--db", db, binary)
	wantFailure(t, "failed its check", "restore", "--db", db, broken)
	wantFailure(t, "the database itself", "restore", "--db", db, db)
	wantFailure(t, "is a folder", "restore", "--db", folder, backup)
	wantFailure(t, "pg_restore", "restore", "--db", "postgres://localhost/dicepad", backup)

	stdout, _, _ := run(t, "restore", "--db", db, backup)
	replaced := must(filepath.Glob(filepath.Join(folder, "replaced-*", "family.db")))[0]
	wantText(t, stdout, filepath.Base(filepath.Dir(replaced)), "new version: 1.")
	serve(t, replaced).Get("games").Has("items.#", 2)

	must(0, os.WriteFile(db, []byte(strings.Repeat("damaged", 1000)), 0o600))
	for _, location := range []string{db, filepath.Join(folder, "new.db")} {
		run(t, "restore", "--db", location, backup)
		serve(t, location).Get("games").Has("items.#.players.0.name", []string{"Ann"})
	}
}

func TestProcessesThatMeetOnANewFileAllSucceed(t *testing.T) {
	t.Parallel()
	for range 15 {
		db := apitest.SQLite(t)
		s := launch(t, exec.Command(binary, "--addr", "127.0.0.1:0", "--db", db))
		var commands sync.WaitGroup
		for range 3 {
			commands.Go(func() {
				if _, stderr, status := run(t, "key", "--db", db); status != 0 {
					t.Error(stderr)
				}
			})
		}
		commands.Wait()
		s.ready().signIn(db).Get("keys").Has("items.#", 4)
		s.signal(syscall.SIGTERM)
	}
}
