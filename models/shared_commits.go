package models

import (
	"database/sql"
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
	maxSharedWrites = 32
)

var (
	errOverloaded = unavailable(errors.New("too many writes are waiting"))
	errClosed     = unavailable(errors.New("the database is closed"))
)

// sharedCommits is SQLite's one writer. Syncing to disk is the slow part of a
// write, so the writes that are waiting share one commit, each in a savepoint
// of its own. No write ever waits for company.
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
		batch, err := w.commit(first)
		for _, queued := range batch {
			// A refusal fails too: it may have rested on a write that is now rolled back.
			if err != nil {
				queued.err = unavailable(err)
			}
			close(queued.done)
		}
	}
}

// commit runs a write, and with it those that are waiting by the time that it is done.
// It writes its own BEGIN: a database/sql transaction would start a goroutine for
// every query, and the driver's SavePoint and RollbackTo hide their failures.
func (w *sharedCommits) commit(first *queuedWrite) (batch []*queuedWrite, err error) {
	batch = append(batch, first)
	err = w.db.Connection(func(conn *gorm.DB) error {
		prepared := preparedWrites{conn.Statement.ConnPool, map[string]*sql.Stmt{}}
		defer prepared.close()
		conn.Statement.ConnPool = prepared
		tx := conn.Session(&gorm.Session{NewDB: true})
		err := tx.Exec("BEGIN IMMEDIATE").Error
		if err == nil {
			err = first.runIn(tx)
		}
		for err == nil && len(batch) < maxSharedWrites && len(w.queue) > 0 {
			next := <-w.queue
			batch, err = append(batch, next), next.runIn(tx)
		}
		if err == nil {
			err = tx.Exec("COMMIT").Error
		}
		if err != nil {
			tx.Exec("ROLLBACK") // which fails if SQLite has rolled back by itself
		}
		return err
	})
	return batch, err
}

// runIn returns an error only if the whole commit must fail.
func (q *queuedWrite) runIn(tx *gorm.DB) error {
	if err := tx.Exec("SAVEPOINT one_write").Error; err != nil {
		return err
	}
	if q.err = catchPanic(q.change, tx); isSQLiteOutage(q.err) {
		return q.err
	}
	if q.err != nil {
		if err := tx.Exec("ROLLBACK TO one_write").Error; err != nil {
			return err
		}
	}
	return tx.Exec("RELEASE one_write").Error
}

func catchPanic(change func(*gorm.DB) error, tx *gorm.DB) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return change(tx)
}
