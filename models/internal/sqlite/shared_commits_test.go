package sqlite

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"gorm.io/gorm"

	"dicepad/models/internal/engine"
	"dicepad/models/internal/fair"
	"dicepad/scoring/problem"
)

// holdWriter keeps the writer busy, so that the writes which follow queue up until release is called.
func holdWriter(db *Database) (release func()) {
	busy, free := make(chan struct{}), make(chan struct{})
	go db.Write("", func(*gorm.DB) error { //nolint:errcheck // it changes nothing
		close(busy)
		<-free
		return nil
	})
	<-busy
	return func() { close(free) }
}

func waitForQueue(db *Database, length int) {
	for waiting := 0; waiting < length; runtime.Gosched() {
		db.mu.Lock()
		waiting = db.queue.Waiting("")
		db.mu.Unlock()
	}
}

func succeed(*gorm.DB) error { return nil }

var errRefused = errors.New("refused")

func refuse(*gorm.DB) error { return errRefused }

func execute(statement string) func(*gorm.DB) error {
	return func(tx *gorm.DB) error { return tx.Exec(statement).Error }
}

func wantOutage(t *testing.T, err error) {
	t.Helper()
	if problem.CodeOf(err) != problem.Unavailable || errors.Is(err, engine.ErrInDoubt) {
		t.Errorf("got %#v, want an outage that stored nothing", err)
	}
}

func TestAFullQueueTurnsWritesAway(t *testing.T) {
	db, _ := openNotes(t)
	release := holdWriter(db)
	var waiting sync.WaitGroup
	for range fair.MaxWaiting {
		waiting.Go(func() {
			if err := db.Write("", succeed); err != nil {
				t.Error(err)
			}
		})
	}
	waitForQueue(db, fair.MaxWaiting)
	wantOutage(t, db.Write("", succeed))
	release()
	waiting.Wait()
	must(0, db.Write("", succeed))
}

// shareACommit runs writes that each add a note and then end as given, all in one commit.
// It returns their errors, and the notes that were stored.
func shareACommit(db *Database, endings ...func(*gorm.DB) error) (errs []error, stored []string) {
	release := holdWriter(db)
	errs = make([]error, len(endings))
	var writes sync.WaitGroup
	for i, ending := range endings {
		writes.Go(func() {
			errs[i] = db.Write("", func(tx *gorm.DB) error {
				must(0, tx.Exec("INSERT INTO notes VALUES (?)", fmt.Sprint("note ", i)).Error)
				return ending(tx)
			})
		})
		waitForQueue(db, i+1)
	}
	release()
	writes.Wait()
	must(0, db.reads.Table("notes").Pluck("text", &stored).Error)
	return errs, stored
}

func TestAWriteThatIsRefusedOrPanicsHarmsNoOtherInItsCommit(t *testing.T) {
	db, _ := openNotes(t)
	panics := func(*gorm.DB) error { panic("a bug") }
	errs, stored := shareACommit(db, succeed, refuse, panics, execute("INSERT INTO notes VALUES (NULL)"), succeed)
	failed := errors.Is(errs[1], errRefused) && strings.Contains(fmt.Sprint(errs[2]), "a bug") && errs[3] != nil
	if errs[0] != nil || !failed || errs[4] != nil {
		t.Errorf("got the errors %.80q", errs)
	}
	if !slices.Equal(stored, []string{"note 0", "note 4"}) {
		t.Errorf("stored %v", stored)
	}
}

func TestAStorageErrorFailsEveryWriteInItsCommit(t *testing.T) {
	db, _ := openNotes(t)
	must(0, db.Write("", execute("PRAGMA max_page_count = 100")))
	overflow := execute("UPDATE notes SET text = hex(randomblob(1000000))")
	errs, stored := shareACommit(db, succeed, refuse, succeed, overflow)
	for _, err := range errs {
		wantOutage(t, err)
	}
	if len(stored) > 0 {
		t.Errorf("stored %v", stored)
	}
	must(0, db.Write("", execute("INSERT INTO notes VALUES ('afterwards')")))
}

func TestClosingFinishesTheWritesThatWaitAndTakesNoMore(t *testing.T) {
	db, path := openNotes(t)
	release := holdWriter(db)
	var waiting sync.WaitGroup
	waiting.Go(func() { must(0, db.Write("", execute("INSERT INTO notes VALUES ('waiting')"))) })
	waitForQueue(db, 1)
	waiting.Go(func() { must(0, db.Close()) })
	for db.writers.TryRLock() {
		db.writers.RUnlock()
		runtime.Gosched()
	}
	wantOutage(t, db.Write("", succeed))
	release()
	waiting.Wait()
	var stored []string
	must(0, peek(path, func(db *gorm.DB) error { return db.Table("notes").Pluck("text", &stored).Error }))
	if !slices.Equal(stored, []string{"waiting"}) {
		t.Errorf("stored %v", stored)
	}
}
