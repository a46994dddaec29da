package sqlite

import (
	"fmt"
	"os"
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
	check(store.db, map[string]string{
		"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "wal_autocheckpoint": "4000",
		"busy_timeout": "5000", "temp_store": "2", "fullfsync": "1", "journal_size_limit": "24000000",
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
	// SQLite itself copies the log back only after a commit that changed something, so this is keepShort's doing.
	for range 2 {
		time.Sleep(checkpointPause)
		must(0, db.Write("", succeed))
	}
	must(0, db.Write("", execute("UPDATE notes SET text = random()")))
	if logBytes() >= overgrownLog {
		t.Errorf("the log still has %d bytes", logBytes())
	}
}

func TestAFolderThatStaysLockedIsNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		defer must(lockFolder(t.Context(), folder))()
		if _, err := lockFolder(t.Context(), folder); !strings.Contains(fmt.Sprint(err), folder) {
			t.Errorf("got %v", err)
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
