package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"dicepad/models/internal/engine"

	"gorm.io/gorm"
)

// maxSharedWrites bounds how long the first write of a commit waits for the rest.
const maxSharedWrites = 32

var errClosed = &engine.Outage{Cause: errors.New("the database is closed")}

// sharedCommits is SQLite's one writer. Syncing to disk is the slow part of a
// write, so the writes that are waiting share one commit, each in a savepoint
// of its own. No write ever waits for company.
type sharedCommits struct {
	db      *gorm.DB
	queue   chan *queuedWrite
	stopped chan struct{}

	mu     sync.RWMutex // keeps Write from sending on a closed queue
	closed bool
}

type queuedWrite struct {
	change func(*gorm.DB) error
	err    error
	done   chan struct{}
}

func newSharedCommits(db *gorm.DB) *sharedCommits {
	w := &sharedCommits{
		db:      db,
		queue:   make(chan *queuedWrite, engine.MaxWaitingWrites),
		stopped: make(chan struct{}),
	}
	go w.run()
	return w
}

func (w *sharedCommits) Write(change func(*gorm.DB) error) error {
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
		return engine.ErrOverloaded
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
	return engine.ClosePool(w.db)
}

func (w *sharedCommits) run() {
	defer close(w.stopped)
	for first := range w.queue {
		batch, err := w.commit(first)
		for _, queued := range batch {
			// A refusal fails too: it may have rested on a write that is now rolled back.
			if err != nil {
				queued.err = &engine.Outage{Cause: err}
			}
			close(queued.done)
		}
	}
}

// commit runs a write, and with it those that are waiting by the time that it is done.
func (w *sharedCommits) commit(first *queuedWrite) (batch []*queuedWrite, err error) {
	batch = []*queuedWrite{first}
	tx, release, err := w.takeConnection()
	if err != nil {
		return batch, err
	}
	defer release()

	// It writes its own BEGIN: a database/sql transaction would start a goroutine for
	// every query, and the driver's SavePoint and RollbackTo hide their failures.
	err = run(tx, "BEGIN IMMEDIATE")
	if err == nil {
		err = first.runIn(tx)
	}
	for err == nil && len(batch) < maxSharedWrites && len(w.queue) > 0 {
		next := <-w.queue
		batch = append(batch, next)
		err = next.runIn(tx)
	}
	if err == nil {
		err = run(tx, "COMMIT")
	}
	if err != nil {
		_ = run(tx, "ROLLBACK") // which fails if SQLite has rolled back by itself
	}
	return batch, err
}

// takeConnection holds on to the connection, so that the pool cannot replace it in the middle of a transaction.
func (w *sharedCommits) takeConnection() (tx *gorm.DB, release func(), err error) {
	ctx := context.Background()
	pool, err := w.db.DB()
	if err != nil {
		return nil, nil, err
	}
	conn, err := pool.Conn(ctx) //nolint:sqlclosecheck // release does
	if err != nil {
		return nil, nil, err
	}
	prepared := preparedWrites{Conn: conn, statements: map[string]*sql.Stmt{}}
	tx = w.db.Session(&gorm.Session{NewDB: true, Context: ctx}) // with a context, it gets a Statement of its own
	tx.Statement.ConnPool = prepared
	return tx, prepared.close, nil
}

// runIn returns an error only if the whole commit must fail.
func (q *queuedWrite) runIn(tx *gorm.DB) error {
	if err := run(tx, "SAVEPOINT one_write"); err != nil {
		return err
	}
	q.err = catchPanic(q.change, tx)
	if isOutage(q.err) {
		return q.err
	}
	if q.err != nil {
		if err := run(tx, "ROLLBACK TO one_write"); err != nil {
			return err
		}
	}
	return run(tx, "RELEASE one_write")
}

func catchPanic(change func(*gorm.DB) error, tx *gorm.DB) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return change(tx)
}

// run skips GORM's builder, since each write has two statements that only frame it.
func run(tx *gorm.DB, statement string) error {
	_, err := tx.Statement.ConnPool.ExecContext(tx.Statement.Context, statement)
	return err
}
