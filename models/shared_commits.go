package models

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"gorm.io/gorm"
)

const (
	// maxWaitingWrites bounds the queue. Past it, a write is turned away at once.
	maxWaitingWrites = 1024
	// maxSharedWrites bounds how long the first write of a commit waits for the rest.
	maxSharedWrites = 64
)

var (
	errOverloaded = unavailable(errors.New("too many writes are waiting"))
	errClosed     = unavailable(errors.New("the database is closed"))
)

// sharedCommits is SQLite's one writer. Syncing to disk is the slow part of a
// write, so the writes that queued up during one commit share the next, each in
// a savepoint of its own. No write ever waits for company.
type sharedCommits struct {
	db      *gorm.DB
	queue   chan *queuedWrite
	stopped chan struct{}

	mu     sync.RWMutex // keeps write from sending on a closed queue
	closed bool
}

type queuedWrite struct {
	change func(*gorm.DB) error
	err    error
	done   chan struct{}
}

func newSharedCommits(db *gorm.DB) *sharedCommits {
	w := &sharedCommits{db: db, queue: make(chan *queuedWrite, maxWaitingWrites), stopped: make(chan struct{})}
	go w.run()
	return w
}

func (w *sharedCommits) write(change func(*gorm.DB) error) error {
	queued := &queuedWrite{change: change, done: make(chan struct{})}
	if err := w.enqueue(queued); err != nil {
		return err
	}
	<-queued.done
	return queued.err
}

func (w *sharedCommits) enqueue(queued *queuedWrite) error {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if w.closed {
		return errClosed
	}
	select {
	case w.queue <- queued:
		return nil
	default:
		return errOverloaded
	}
}

func (w *sharedCommits) close() error {
	w.mu.Lock()
	if !w.closed {
		w.closed = true
		close(w.queue)
	}
	w.mu.Unlock()
	<-w.stopped
	return closeDB(w.db)
}

func (w *sharedCommits) run() {
	defer close(w.stopped)
	for first := range w.queue {
		batch := []*queuedWrite{first}
		for len(batch) < maxSharedWrites && len(w.queue) > 0 {
			batch = append(batch, <-w.queue)
		}
		err := w.commit(batch)
		for _, queued := range batch {
			// A refusal fails too: it may have rested on a write that is now rolled back.
			if err != nil {
				queued.err = unavailable(err)
			}
			close(queued.done)
		}
	}
}

func (w *sharedCommits) commit(batch []*queuedWrite) error {
	return w.db.Transaction(func(tx *gorm.DB) error {
		// Plain SQL, because the driver's SavePoint and RollbackTo hide their failures.
		for _, queued := range batch {
			if err := tx.Exec("SAVEPOINT one_write").Error; err != nil {
				return err
			}
			queued.err = catchPanic(queued.change, tx)
			if isSQLiteOutage(queued.err) {
				return queued.err
			}
			if queued.err != nil {
				if err := tx.Exec("ROLLBACK TO one_write").Error; err != nil {
					return err
				}
			}
			if err := tx.Exec("RELEASE one_write").Error; err != nil {
				return err
			}
		}
		return nil
	})
}

func catchPanic(change func(*gorm.DB) error, tx *gorm.DB) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return change(tx)
}
