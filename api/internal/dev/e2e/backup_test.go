//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"dicepad/api/internal/dev/apitest"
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
	wantFailure(t, "there is no folder", "backup", "--db", db, filepath.Join(folder, "missing", "copy.db"))
	wantFailure(t, "not a folder", "backup", "--db", db, folder+"/new/")
	wantFailure(t, "for itself", "backup", "--db", db, db+"-wal")
	apitest.Exec(t, db, "DELETE FROM players")
	wantFailure(t, "failed its check", "backup", "--db", db, backup)
	if files := must(os.ReadDir(folder)); len(files) != 0 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestWhereBackupsGo(t *testing.T) {
	t.Parallel()
	db, disk := apitest.SQLite(t), filepath.Join(t.TempDir(), "usb")
	wantFailure(t, "mount its disk", "--db", db, "--backups", disk)
	wantFailure(t, "cannot write in the folder", "--db", db, "--backups", binary)
	s := serve(t, db, "--backups", "off")
	wantText(t, s.stdout.String(), "created just now", "Backups are off")
	s.Get("server").Has("[backups,backed_up_at]", apitest.JSON(`[null,null]`))
	s.signal(syscall.SIGTERM)

	must(0, os.Mkdir(disk, 0o700))
	s = serve(t, db, "--backups", disk)
	s.awaitLog("backed up")
	s.Get("server").Has("[backups,backup_failure]", []any{disk, nil})
	s.signal(syscall.SIGTERM)
	if copies := must(os.ReadDir(disk)); len(copies) != 2 || len(backupsOf(db)) != 0 {
		t.Errorf("the disk has %v, and the default folder %v", copies, backupsOf(db))
	}
}

func TestThePadTellsAnOwnerOfBackupsAndDamage(t *testing.T) {
	r := newRoom(t)
	db := r.Get("server").Text("database")
	sound, broken := r.Start(`{"players":["Ann"]}`), r.Start(`{"players":["Bo"]}`)
	key := r.key("owner", "")
	pad := r.phone(key, netError, "502")
	pad.visit("files", "Import and export")
	pad.see(".panel", "The last copy was made")
	r.server.signal(syscall.SIGTERM)

	apitest.Exec(t, db, "UPDATE games SET turns = 'damaged' WHERE id = '"+broken.ID+"'")
	wantFailure(t, broken.ID, "backup", "--db", db, apitest.SQLite(t))
	s := start(t, db)
	s.awaitLog("the backup failed.*" + broken.ID)
	pad = r.tab(r.device(), "401").openLink(s.URL + "/#key=" + key)
	pad.visit("games", "Games")
	pad.see(".notice", broken.ID+" is damaged")
	pad.visit("files", "Import and export")
	pad.see(".notice", "Backups are failing")
	pad.inspect("damaged")
	pad.tap("delete "+broken.ID, "Delete it")
	apitest.Eventually(t, "a backup is made again", func() bool {
		return s.As(key).Get("server").At("backup_failure").Value() == nil
	})
	s.As(key).Get("games").Has("[items.#.id,damaged]", []any{[]string{sound.ID}, []string{}})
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
