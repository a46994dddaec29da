package sqlite

import (
	"testing"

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
		"busy_timeout": "5000", "temp_store": "2",
	})
	check(store.reads, map[string]string{"journal_mode": "wal", "query_only": "1"})
}

func TestAWriteTakesTheLockBeforeItReads(t *testing.T) {
	store, path := openNotes(t)
	rival := must(connect(path, "_busy_timeout=0", 1))
	t.Cleanup(func() { _ = engine.ClosePool(rival) })
	var rivalErr error
	must(0, store.Write(func(*gorm.DB) error {
		rivalErr = rival.Exec("BEGIN IMMEDIATE").Error
		return nil
	}))
	if !isOutage(rivalErr) {
		t.Errorf("another writer got %v, want it locked out", rivalErr)
	}
}
