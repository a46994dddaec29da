package models

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"dicepad/models/internal/sqlite"
)

// servedFile is a server's care of its SQLite file.
type servedFile struct {
	*sqlite.Database
	store    *Store
	rotation *sqlite.Rotation // nil if backups are off

	retry      chan struct{}         // asks for a failed backup to be tried again
	lastBackup atomic.Pointer[error] // how it ended, once there has been one
	// loss says what became of a lost file and what to do, once all that could be rescued is.
	loss atomic.Pointer[error]
}

func (s *Store) lookAfter(file *sqlite.Database, rotation *sqlite.Rotation) {
	s.file = &servedFile{Database: file, store: s, rotation: rotation, retry: make(chan struct{}, 1)}
	s.chores.Go(s.file.awaitLoss)
	if rotation != nil {
		s.startAndAwait(firstBackupWait, s.file.keepBackingUp)
	}
}

// leave does the quickest and most needed first, since a window that is being closed may have only seconds.
func (f *servedFile) leave() error {
	_ = f.EmptyLog() // closing does it too
	if err := f.CheckInPlace(); errors.Is(err, sqlite.ErrMoved) || errors.Is(err, sqlite.ErrOverwritten) {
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

func (f *servedFile) awaitLoss() {
	select {
	case <-f.Lost():
	case <-f.store.running.Done():
	}
	f.store.repeat(10*time.Second, nil, func() {
		if f.loss.Load() == nil {
			f.store.log.Error(f.rescue().Error())
		}
	})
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
		loss = fmt.Errorf("%w: stop dicepad, and start it again to serve what the file holds now%s", loss, f.advice())
	}
	// The log and its index still have the database's name, and must be free for whatever is opened there.
	_ = f.Disconnect()
	f.loss.Store(&loss)
	return loss
}

// copyWhereverItFits goes on to other folders, since that of the backups may have gone with the database.
func (f *servedFile) copyWhereverItFits() (rescued string, err error) {
	beside, _ := sqlite.NewRotation(f.store.Location, filepath.Dir(f.store.Location), f.store.log)
	temporary, _ := sqlite.NewRotation(f.store.Location, os.TempDir(), f.store.log)
	for _, place := range []*sqlite.Rotation{f.rotation, beside, temporary} {
		if place != nil && rescued == "" {
			rescued, err = place.Rescue(f.Database, f.store.home, f.store.clock())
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
		return fmt.Errorf("%w%s", err, f.advice())
	}
	return err
}

func (f *servedFile) advice() string {
	return restoreAdvice(f.store.Location, f.rotation.Newest(f.isOwn))
}

func (f *servedFile) isOwn(id string) bool { return id == f.store.home }

// checkSound returns what the last backup found, if that was a malformed file.
func (f *servedFile) checkSound() error {
	if last := f.lastBackup.Load(); last != nil && sqlite.IsMalformed(*last) {
		return *last
	}
	return nil
}
