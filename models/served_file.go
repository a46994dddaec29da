package models

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"dicepad/models/internal/sqlite"
)

// servedFile is a server's care of its SQLite file.
type servedFile struct {
	*sqlite.Database
	store    *Store
	rotation *sqlite.Rotation // nil if backups are off

	retry chan struct{} // asks for a failed backup to be tried again

	mu      sync.Mutex
	failure error // of the last backup
	tried   bool

	// loss says what became of a lost file and what to do, once all that could be rescued is.
	loss atomic.Pointer[error]
}

func (s *Store) lookAfter(file *sqlite.Database, rotation *sqlite.Rotation) {
	s.file = &servedFile{Database: file, store: s, rotation: rotation, retry: make(chan struct{}, 1)}
	s.chores.Go(func() { s.file.awaitLoss(s.running) })
	if rotation != nil {
		s.file.startBackups()
	}
}

// leave does the quickest and most needed first, since a window that is being closed may have only seconds.
func (f *servedFile) leave() error {
	_ = f.EmptyLog() // closing does it too
	if isLoss(f.CheckInPlace()) {
		return f.rescue()
	}
	if err := f.store.scrub(f.Database); err != nil { // the next stop tries again
		f.store.log.Error("clearing erased households out of the file failed", "cause", err)
	}
	if f.rotation != nil {
		_ = f.backUp(context.Background()) // which logs a failure, and the database is whole all the same
	}
	return nil
}

func isLoss(err error) bool {
	return errors.Is(err, sqlite.ErrMoved) || errors.Is(err, sqlite.ErrOverwritten)
}

func (f *servedFile) awaitLoss(ctx context.Context) {
	select {
	case <-f.Lost():
	case <-ctx.Done():
		return
	}
	for {
		f.store.log.Error(f.rescue().Error())
		if f.loss.Load() != nil {
			return
		}
		select {
		case <-time.After(10 * time.Second):
		case <-ctx.Done():
			return
		}
	}
}

// rescue saves what it can of a lost file, unless that is done, and returns what to tell the operator.
func (f *servedFile) rescue() error {
	if loss := f.loss.Load(); loss != nil {
		return *loss
	}
	loss := f.CheckInPlace()
	if errors.Is(loss, sqlite.ErrMoved) {
		rescued, err := f.copyWhereverItFits()
		if err != nil {
			return fmt.Errorf("%w, and no copy is rescued yet: make room, and leave dicepad running: %w", loss, err)
		}
		loss = fmt.Errorf("%w. All that it held is rescued: stop dicepad, and before you start it again, run %s",
			loss, restoreCommand(f.store.Location, rescued))
	} else {
		loss = fmt.Errorf("%w: stop dicepad, and start it again to serve what the file holds now%s",
			loss, restoreAdvice(f.store.Location, f.rotation, f.isOwn))
	}
	// The log and its index still have the database's name, and must be free for whatever is opened there.
	_ = f.Disconnect()
	f.loss.Store(&loss)
	return loss
}

// copyWhereverItFits goes on to other folders, since that of the backups may have gone with the database.
func (f *servedFile) copyWhereverItFits() (rescued string, err error) {
	var places []*sqlite.Rotation
	if f.rotation != nil {
		places = append(places, f.rotation)
	}
	for _, folder := range []string{filepath.Dir(f.store.Location), os.TempDir()} {
		if place, err := sqlite.NewRotation(f.store.Location, folder, f.store.log); err == nil {
			places = append(places, place)
		}
	}
	for _, place := range places {
		if rescued, err = place.Rescue(context.Background(), f.Database, f.store.home, f.store.clock()); err == nil {
			break
		}
	}
	return rescued, err
}

// explain adds what to do to a failure that no retry will get past.
func (f *servedFile) explain(err error) error {
	if loss := f.loss.Load(); loss != nil {
		return *loss
	}
	if sqlite.IsMalformed(err) {
		return fmt.Errorf("%w%s", err, restoreAdvice(f.store.Location, f.rotation, f.isOwn))
	}
	return err
}

func (f *servedFile) isOwn(id string) bool { return id == f.store.home }

// checkSound returns what the last backup found, if that was a malformed file.
func (f *servedFile) checkSound() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if sqlite.IsMalformed(f.failure) {
		return f.failure
	}
	return nil
}
