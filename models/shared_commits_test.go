package models

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"gorm.io/gorm"
)

// holdWriter keeps the writer busy, so that the writes which follow queue up until release is called.
func holdWriter(store *Store) (w *sharedCommits, release func()) {
	store.stopChores()
	store.chores.Wait()
	w = store.writer.(*sharedCommits)
	busy, free := make(chan struct{}), make(chan struct{})
	go w.write(func(*gorm.DB) error { //nolint:errcheck // it changes nothing
		close(busy)
		<-free
		return nil
	})
	<-busy
	return w, func() { close(free) }
}

func waitForQueue(w *sharedCommits, length int) {
	for len(w.queue) < length {
		runtime.Gosched()
	}
}

func TestAFullQueueTurnsWritesAway(t *testing.T) {
	store := openAt(t, newPath(t))
	w, release := holdWriter(store)
	var waiting sync.WaitGroup
	for range maxWaitingWrites {
		waiting.Go(func() {
			if err := w.write(func(*gorm.DB) error { return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	waitForQueue(w, maxWaitingWrites)
	if _, err := store.Home().CreateGame(setupFor("Ann")); !HasCode(err, Unavailable) {
		t.Errorf("got %v, want %s", err, Unavailable)
	}
	release()
	waiting.Wait()
	startGame(store.Home(), "Ann")
}

// shareACommit runs writes that each add a player and then end as given, all in one commit.
// It returns their errors, and the players that were stored.
func shareACommit(t *testing.T, store *Store, endings ...func(*txn) error) (errs []error, stored []string) {
	t.Helper()
	w, release := holdWriter(store)
	errs = make([]error, len(endings))
	var writes sync.WaitGroup
	for i, ending := range endings {
		writes.Go(func() {
			errs[i] = store.Home().commit(func(tx *txn) error {
				must(tx.addPlayer(fmt.Sprint("Player ", i), ""))
				tx.announce(nil)
				return ending(tx)
			})
		})
		waitForQueue(w, i+1)
	}
	release()
	writes.Wait()
	for _, player := range must(store.Home().Players(t.Context())) {
		stored = append(stored, player.Name)
	}
	return errs, stored
}

func succeed(*txn) error { return nil }

func countChanges(store *Store) *atomic.Int32 {
	var count atomic.Int32
	store.OnChange(func(Change) { count.Add(1) })
	return &count
}

func TestAWriteThatIsRefusedOrPanicsHarmsNoOtherInItsCommit(t *testing.T) {
	store := openAt(t, newPath(t))
	changes := countChanges(store)
	errs, stored := shareACommit(t, store, succeed,
		func(*txn) error { return refuse(NameTaken, "No.") },
		func(*txn) error { panic("a bug") },
		func(tx *txn) error { return tx.Exec("INSERT INTO players (id) VALUES ('incomplete')").Error },
		succeed)
	if errs[0] != nil || !HasCode(errs[1], NameTaken) || !strings.Contains(fmt.Sprint(errs[2]), "a bug") || errs[3] == nil || errs[4] != nil {
		t.Errorf("got the errors %.80q", errs)
	}
	if !slices.Equal(stored, []string{"Player 0", "Player 4"}) || changes.Load() != 2 {
		t.Errorf("stored %v, and published %d changes", stored, changes.Load())
	}
}

func TestAStorageErrorFailsEveryWriteInItsCommit(t *testing.T) {
	store := openAt(t, newPath(t))
	changes := countChanges(store)
	must(0, store.writer.write(func(tx *gorm.DB) error { return tx.Exec("PRAGMA max_page_count = 100").Error }))
	errs, stored := shareACommit(t, store, succeed,
		func(*txn) error { return refuse(NameTaken, "No.") },
		succeed,
		func(tx *txn) error { return tx.Exec("UPDATE households SET name = hex(randomblob(1000000))").Error })
	for i, err := range errs {
		if !HasCode(err, Unavailable) {
			t.Errorf("write %d got %v", i, err)
		}
	}
	if len(stored) > 0 || changes.Load() > 0 {
		t.Errorf("stored %v, and published %d changes", stored, changes.Load())
	}
	startGame(store.Home(), "Ann")
}
