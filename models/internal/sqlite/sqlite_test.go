package sqlite

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gorm.io/gorm"

	"dicepad/models/internal/engine"
)

func TestPragmasReadBack(t *testing.T) {
	store, _ := openNotes(t)
	check := func(db *gorm.DB, pragmas map[string]string) {
		for name, want := range pragmas {
			var got string
			if err := db.Raw("PRAGMA " + name).Scan(&got).Error; err != nil || got != want {
				t.Errorf("%s is %q, %v; want %q", name, got, err, want)
			}
		}
	}
	check(store.conn.pool, map[string]string{
		"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "wal_autocheckpoint": "4000",
		"busy_timeout": "5000", "temp_store": "2", "fullfsync": "1", "journal_size_limit": "24000000",
		"secure_delete": "1",
	})
	check(store.reads, map[string]string{"journal_mode": "wal", "query_only": "1"})
}

func TestAWriteTakesTheLockBeforeItReads(t *testing.T) {
	store, path := openNotes(t)
	rival := must(connect(path, "mode=rw", 1))
	must(0, rival.Exec("PRAGMA busy_timeout = 0").Error)
	t.Cleanup(func() { _ = engine.ClosePool(rival) })
	var rivalErr error
	must(0, store.Write("", func(*gorm.DB) error {
		rivalErr = rival.Exec("BEGIN IMMEDIATE").Error
		return nil
	}))
	if !isOutage(rivalErr) {
		t.Errorf("another writer got %v, want it locked out", rivalErr)
	}
}

func TestALogThatGrewDuringALongReadShrinksAfterIt(t *testing.T) {
	db, path := openNotes(t)
	must(0, db.Write("", execute("INSERT INTO notes VALUES ('')")))
	logBytes := func() int64 { return must(os.Stat(logOf(path))).Size() }
	reading := db.reads.Begin()
	must(0, reading.Raw("SELECT COUNT(*) FROM notes").Scan(new(int)).Error)
	for logBytes() < overgrownLog {
		must(0, db.Write("", execute("UPDATE notes SET text = hex(randomblob(2000000))")))
	}
	must(0, reading.Rollback().Error)
	// SQLite itself copies the log back only after a commit that changed something, so this is keepLogShort's doing.
	for range 2 {
		time.Sleep(checkpointPause)
		must(0, db.Write("", succeed))
	}
	must(0, db.Write("", execute("UPDATE notes SET text = random()")))
	if logBytes() >= overgrownLog {
		t.Errorf("the log still has %d bytes", logBytes())
	}
}

func TestAFolderThatStaysLockedIsNamedAtOnceAndInTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var logged strings.Builder
		folder, log := t.TempDir(), slog.New(slog.NewTextHandler(&logged, nil))
		defer must(lockFolder(t.Context(), folder, log))()
		failure := make(chan error)
		go func() {
			_, err := lockFolder(t.Context(), folder, log)
			failure <- err
		}()
		time.Sleep(2 * time.Second)
		if synctest.Wait(); strings.Count(logged.String(), folder) != 1 {
			t.Errorf("the log has %q", &logged)
		}
		if err := <-failure; !strings.Contains(fmt.Sprint(err), folder) {
			t.Errorf("got %v", err)
		}
	})
}

func TestWhatOthersDoToTheFileInTheUsualWayIsNoLoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, path := openNotes(t)
		visitor := must(connect(path, "mode=rw", 1))
		defer engine.ClosePool(visitor) //nolint:errcheck // the test is over
		for _, step := range []func() error{
			func() error { return db.Write("", execute("INSERT INTO notes VALUES ('ours')")) },
			func() error { return visitor.Exec("INSERT INTO notes VALUES ('theirs'); PRAGMA wal_checkpoint").Error },
			func() error { return copierOf(path)(t.Context(), filepath.Join(t.TempDir(), "copy")) },
			func() error { return os.Chmod(path, 0o640) },
			db.Rebuild,
		} {
			must(0, step())
			time.Sleep(3 * restAfter)
			if synctest.Wait(); db.CheckInPlace() != nil || must(os.Stat(logOf(path))).Size() != 0 {
				t.Fatalf("the log is not empty, or %v", db.CheckInPlace())
			}
		}
	})
}

func TestEitherDriverWritesATimeAsTheSameText(t *testing.T) {
	db, _ := openNotes(t)
	moment := time.Date(2026, 12, 25, 19, 2, 11, 0, time.UTC)
	must(0, db.Write("", func(tx *gorm.DB) error { return tx.Exec("INSERT INTO notes VALUES (?)", moment).Error }))
	var stored string
	if err := db.reads.Raw("SELECT text FROM notes").Scan(&stored).Error; stored != "2026-12-25 19:02:11+00:00" {
		t.Errorf("stored %q, %v", stored, err)
	}
}
