package sqlite

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"dicepad/models/internal/engine"
	"dicepad/models/internal/fair"

	"gorm.io/gorm"
)

// A commit takes no further write once it has this many, or has run this long: its first is waiting for it.
const (
	maxSharedWrites = 32
	maxSharedTime   = 10 * time.Millisecond
)

var errClosed = errors.New("the database is closed")

// sharedCommits is SQLite's one writer. Syncing to disk is the slow part of a
// write, so the writes that are waiting share one commit, each in a savepoint
// of its own. A lone write never waits for company.
type sharedCommits struct {
	db      *gorm.DB
	watch   *watch
	stopped chan struct{}

	writing    sync.Mutex
	conn       *connection // from the first write on
	log        writeAheadLog
	lastCommit time.Time

	mu      sync.Mutex
	arrival sync.Cond
	queue   fair.Queue[*queuedWrite]
	closed  bool
}

type queuedWrite struct {
	change func(*gorm.DB) error
	err    error
	done   chan struct{}
}

func newSharedCommits(db *gorm.DB, path string, watch *watch) *sharedCommits {
	w := &sharedCommits{db: db, watch: watch, log: writeAheadLog{path: logOf(path)}, stopped: make(chan struct{})}
	w.arrival.L = &w.mu
	go w.run()
	return w
}

func (w *sharedCommits) Write(household string, change func(*gorm.DB) error) error {
	queued := &queuedWrite{change: change, done: make(chan struct{})}
	if err := w.enqueue(household, queued); err != nil {
		return engine.Outage(err)
	}
	<-queued.done
	return queued.err
}

func (w *sharedCommits) enqueue(household string, queued *queuedWrite) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return errClosed
	}
	w.arrival.Signal()
	return w.queue.Push(household, queued)
}

// next returns nil if no write is waiting.
func (w *sharedCommits) next() *queuedWrite {
	w.mu.Lock()
	defer w.mu.Unlock()
	queued, _ := w.queue.Pop()
	return queued
}

// awaitNext returns nil once the database is closed and no write is waiting.
func (w *sharedCommits) awaitNext() *queuedWrite {
	w.mu.Lock()
	defer w.mu.Unlock()
	for {
		if queued, found := w.queue.Pop(); found || w.closed {
			return queued
		}
		w.arrival.Wait()
	}
}

func (w *sharedCommits) close() error {
	w.mu.Lock()
	w.closed = true
	w.arrival.Signal()
	w.mu.Unlock()
	<-w.stopped
	return engine.ClosePool(w.db)
}

func (w *sharedCommits) run() {
	for first := w.awaitNext(); first != nil; first = w.awaitNext() {
		w.writing.Lock()
		batch, err := w.commit(first)
		for _, queued := range batch {
			// A refusal fails too: it may have rested on a write that is now rolled back.
			if err != nil {
				queued.err = engine.Outage(err)
			}
			close(queued.done)
		}
		if err == nil {
			w.log.keepShort(w.conn.Conn)
		}
		w.lastCommit = time.Now()
		w.writing.Unlock()
	}
	w.writing.Lock()
	defer w.writing.Unlock()
	w.conn.release()
	close(w.stopped)
}

// betweenCommits lends the writer's connection, outside any transaction.
func (w *sharedCommits) betweenCommits(use func(*connection) error) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	select {
	case <-w.stopped:
		return errClosed
	default:
	}
	if err := w.connect(); err != nil {
		return err
	}
	return use(w.conn)
}

func (w *sharedCommits) idleFor() time.Duration {
	w.writing.Lock()
	defer w.writing.Unlock()
	return time.Since(w.lastCommit)
}

func (w *sharedCommits) connect() (err error) {
	if w.conn == nil {
		w.conn, err = takeConnection(w.db)
	}
	return err
}

// commit runs a write, and with it those that are waiting by the time that it is done.
func (w *sharedCommits) commit(first *queuedWrite) (batch []*queuedWrite, err error) {
	batch = []*queuedWrite{first}
	if err := w.watch.checkBeforeWriting(); err != nil {
		return batch, err
	}
	if err := w.connect(); err != nil {
		return batch, err
	}
	// It writes its own BEGIN: a database/sql transaction would start a goroutine for
	// every query, and the driver's SavePoint and RollbackTo hide their failures.
	start, err := time.Now(), w.conn.run("BEGIN IMMEDIATE")
	if err == nil {
		err = first.runIn(w.conn)
	}
	for err == nil && len(batch) < maxSharedWrites && time.Since(start) < maxSharedTime {
		next := w.next()
		if next == nil && len(batch) > 1 {
			runtime.Gosched() // under load, requests that are ready to run are about to join
			next = w.next()
		}
		if next == nil {
			break
		}
		batch = append(batch, next)
		err = next.runIn(w.conn)
	}
	if err == nil {
		err = w.conn.run("COMMIT")
	}
	if err != nil {
		_ = w.conn.run("ROLLBACK") // which fails if SQLite has rolled back by itself
		w.conn.release()           // for the pool to replace, if it is broken
		w.conn = nil
	}
	return batch, err
}

// runIn returns an error only if the whole commit must fail.
func (q *queuedWrite) runIn(c *connection) error {
	if err := c.run("SAVEPOINT one_write"); err != nil {
		return err
	}
	q.err = catchPanic(q.change, c.tx)
	if isOutage(q.err) {
		return q.err
	}
	if q.err != nil {
		if err := c.run("ROLLBACK TO one_write"); err != nil {
			return err
		}
	}
	return c.run("RELEASE one_write")
}

func catchPanic(change func(*gorm.DB) error, tx *gorm.DB) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return change(tx)
}
