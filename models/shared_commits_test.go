package models

import (
	"runtime"
	"sync"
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
