package models

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gorm.io/gorm"
)

// backedUp is a database with backups, whose clock can be set ahead of the test's own.
type backedUp struct {
	*Store
	t            *testing.T
	path, folder string
	ahead        atomic.Int64
}

func newBackedUp(t *testing.T) *backedUp {
	b := &backedUp{t: t, path: newPath(t), folder: filepath.Join(t.TempDir(), "backups [1]")}
	must(0, os.Mkdir(b.folder, 0o700))
	b.start()
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func (b *backedUp) start() {
	clock := func() time.Time { return time.Now().Add(time.Duration(b.ahead.Load())) }
	b.Store = must(Open(b.t.Context(), Settings{b.path, b.folder, clock, slog.New(slog.DiscardHandler)}))
}

// sleep is a laptop's, which moves the clock and no timer. The hourly chores then run once.
func (b *backedUp) sleep(days int) {
	b.ahead.Add(int64(time.Duration(days) * 24 * time.Hour))
	time.Sleep(time.Hour)
	synctest.Wait()
}

func (b *backedUp) wantFiles(count int) (names []string) {
	b.t.Helper()
	for _, file := range must(os.ReadDir(b.folder)) {
		names = append(names, file.Name())
	}
	if len(names) != count {
		b.t.Fatalf("the folder holds %v, want %d files", names, count)
	}
	return names
}

func (b *backedUp) wantGamesIn(name string, count int) {
	b.t.Helper()
	home := visitAt(b.t, filepath.Join(b.folder, name)).Home()
	page := must(home.Games(b.t.Context(), GameFilter{}, Place{}, PageSize{Games: 50}))
	if len(page.Games) != count {
		b.t.Errorf("%s has %d games, want %d", name, len(page.Games), count)
	}
}

func (b *backedUp) exec(statement string) {
	must(0, b.Home().commit(func(tx *txn) error { return tx.Exec(statement).Error }))
}

func TestACopyIsMadeAtTheStartDailyAndAtTheStopIfAnythingChanged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBackedUp(t)
		b.wantFiles(1)
		b.sleep(3)
		must(0, b.Close())
		must(0, os.MkdirAll(filepath.Join(b.folder, ".dicepad-backup-1.partial", "killed"), 0o700))
		b.start()
		b.wantFiles(1)

		startGame(b.Home(), "Ann")
		b.sleep(0)
		b.wantFiles(1)
		b.sleep(1)
		b.wantFiles(2)
		startGame(b.Home(), "Ann")
		must(0, b.Close())
		b.wantGamesIn(b.wantFiles(3)[2], 2)
	})
}

func TestOnlyTheDatabasesOwnCopiesArePushedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBackedUp(t)
		ofRelease2 := func(home, stamp string) string {
			return filepath.Join(b.folder, "dicepad-"+home+"-"+stamp+".000Z.db")
		}
		stuck := filepath.Join(ofRelease2(b.home, "1999-01-01T120000"), "cannot be removed")
		must(0, os.MkdirAll(stuck, 0o700))
		staying := []string{ofRelease2("h_namesake2345", "1999-01-01T120000"), filepath.Join(b.folder, "by-hand.db")}
		for _, path := range append(staying, ofRelease2(b.home, "2999-01-01T120000")) {
			must(0, os.WriteFile(path, nil, 0o600))
		}
		for range 15 {
			startGame(b.Home(), "Ann")
			b.sleep(31)
		}
		b.wantFiles(14 + 3)
		for _, path := range append(staying, stuck) {
			must(os.Stat(path))
		}
		if state := b.Backups(); state.Failure != nil || b.Now().Sub(state.Newest) > time.Hour {
			t.Errorf("at %v they stand at %+v", b.Now(), state)
		}
	})
}

func TestBackupsGoOnAfterAClockThatWasYearsAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBackedUp(t)
		for _, days := range []int{3650, -3649, 1} {
			startGame(b.Home(), "Ann")
			b.sleep(days)
		}
		b.wantGamesIn(b.wantFiles(4)[3], 3)
		if newest := b.Backups().Newest; newest.Year() != 2000 {
			t.Errorf("the newest copy is of %v", newest)
		}
	})
}

func TestAFolderThatIsUnmountedIsNotMadeAndIsTriedEveryHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBackedUp(t)
		must(0, os.Rename(b.folder, b.folder+" away"))
		startGame(b.Home(), "Ann")
		b.sleep(1)
		if _, err := os.Stat(b.folder); err == nil || !strings.Contains(b.Backups().Failure.Error(), "mount its disk") {
			t.Fatalf("the folder was made, or they stand at %+v", b.Backups())
		}
		must(0, os.Rename(b.folder+" away", b.folder))
		if b.sleep(0); b.Backups().Failure != nil {
			t.Error(b.Backups().Failure)
		}
		b.wantFiles(2)
	})
}

func TestADamagedDatabasePushesNoSoundCopyOutAndStillGetsOneOfItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBackedUp(t)
		broken := startGame(b.Home(), "Ann")
		b.sleep(1)
		sound := b.Backups().Newest
		b.exec("UPDATE games SET turns = 'damaged'")
		for range 15 {
			startGame(b.Home(), "Bo")
			b.sleep(31)
		}
		names, state := b.wantFiles(3), b.Backups()
		if !strings.HasSuffix(names[2], "-damaged.db") || state.Newest != sound || state.Damaged[0] != broken.ID {
			t.Errorf("the folder holds %v, and they stand at %+v", names, state)
		}
		must(0, b.Home().DeleteGame(broken.ID))
		if synctest.Wait(); b.Backups().Failure != nil {
			t.Error(b.Backups().Failure)
		}
		b.wantGamesIn(b.wantFiles(3)[2], 15)
	})
}

func TestAClockThatWasYearsAheadStopsNoTidying(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBackedUp(t)
		_, secret, _ := b.Home().CreateKey(Key{Role: Play})
		useKeys := func(prefix string, count int) {
			for i := range count {
				startGame(b.Home().Attempting(Attempt{Key: prefix + strings.Repeat("x", i)}), "Ann")
			}
			_, key, _ := b.Authenticate(t.Context(), secret)
			b.NoteUse(key)
		}
		wantReceipts := func(want int64) {
			t.Helper()
			var count int64
			must(0, b.query(t.Context(), func(db *gorm.DB) error { return db.Table("receipts").Count(&count).Error }))
			if count != want {
				t.Errorf("%d idempotency keys are kept, want %d", count, want)
			}
		}
		b.sleep(3650)
		useKeys("ahead", 2*rowsPerBatch)
		code := must(b.Home().Invite(Key{Role: Owner})).Code
		b.sleep(-3650)
		useKeys("right", 3)
		b.sleep(30)
		wantReceipts(2*rowsPerBatch + 3)
		useKeys("later", 1)
		b.sleep(2)
		wantReceipts(1)

		if _, _, err := b.Redeem(t.Context(), code); err == nil {
			t.Error("a code lasted for a month")
		}
		if used := must(b.Home().Keys(t.Context()))[0].LastUsedOn; used >= "2001" {
			t.Errorf("the key was last used on %s", used)
		}
	})
}
