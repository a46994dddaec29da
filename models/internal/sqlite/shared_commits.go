package sqlite

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"gorm.io/gorm"

	"dicepad/models/internal/engine"
)

// Syncing to disk is the slow part of a write, so the writes that are waiting share one commit, each in a savepoint
// of its own. A lone write never waits for company. One goroutine runs them all: under load, handing the
// connection from each request to the next costs some 5% of the turns.

// A commit takes no further write once it has this many, or has run this long: its first is waiting for it.
const (
	maxSharedWrites = 32
	maxSharedTime   = 10 * time.Millisecond
)

type queuedWrite struct {
	change func(*gorm.DB) error
	err    error
	done   chan struct{}
}

var errClosed = errors.New("the database is closed")

// Write waits in its household's line.
func (d *Database) Write(household string, change func(*gorm.DB) error) error {
	if !d.writers.TryRLock() {
		return engine.Outage(errClosed)
	}
	defer d.writers.RUnlock()
	queued := &queuedWrite{change: change, done: make(chan struct{})}
	d.mu.Lock()
	err := d.queue.Push(household, queued)
	d.mu.Unlock()
	if err != nil {
		return engine.Outage(err)
	}
	select {
	case d.arrived <- struct{}{}:
	default:
	}
	<-queued.done
	return queued.err
}

// next returns nil if no write is waiting.
func (d *Database) next() *queuedWrite {
	d.mu.Lock()
	defer d.mu.Unlock()
	queued, _ := d.queue.Pop()
	return queued
}

// keepWriting runs until the database is closed.
func (d *Database) keepWriting() {
	for range d.arrived {
		for first := d.next(); first != nil; first = d.next() {
			d.commit(first)
		}
	}
}

// betweenCommits lends the writer's connection, outside any transaction.
func (d *Database) betweenCommits(use func() error) error {
	if !d.writers.TryRLock() {
		return errClosed
	}
	defer d.writers.RUnlock()
	d.writing.Lock()
	defer d.writing.Unlock()
	if err := d.conn.take(); err != nil {
		return err
	}
	return use()
}

// begin writes its own BEGIN: a database/sql transaction would start a goroutine for
// every query, and the driver's SavePoint and RollbackTo hide their failures.
func (d *Database) begin() error {
	if err := d.watch.checkBeforeWriting(); err != nil {
		return err
	}
	if err := d.conn.take(); err != nil {
		return err
	}
	return d.conn.run("BEGIN IMMEDIATE")
}

// commit runs a write, and with it those that are waiting by the time that it is done.
func (d *Database) commit(first *queuedWrite) {
	d.writing.Lock()
	defer d.writing.Unlock()
	batch, failure := []*queuedWrite{first}, d.begin()
	for start, next := time.Now(), first; failure == nil; batch = append(batch, next) {
		next.err, failure = d.conn.inSavepoint(next.change)
		if failure != nil || len(batch) == maxSharedWrites || time.Since(start) >= maxSharedTime {
			break
		}
		if next = d.next(); next == nil && len(batch) > 1 {
			runtime.Gosched() // under load, requests that are ready to run are about to join
			next = d.next()
		}
		if next == nil {
			break
		}
	}
	if failure == nil {
		failure = d.conn.run("COMMIT")
	}
	if failure != nil {
		d.conn.release() // for the pool to replace, if it is broken
	}
	for _, queued := range batch {
		if failure != nil { // a refusal fails too: it may have rested on a write that is now rolled back
			queued.err = engine.Outage(failure)
		}
		close(queued.done)
	}
	if d.written.Store(true); failure == nil {
		d.keepLogShort()
	}
}

// inSavepoint returns a failure only if the whole commit must fail.
func (c *connection) inSavepoint(change func(*gorm.DB) error) (refusal, failure error) {
	if err := c.run("SAVEPOINT one_write"); err != nil {
		return nil, err
	}
	if refusal = catchPanic(change, c.tx); isOutage(refusal) {
		return nil, refusal
	}
	if refusal != nil {
		if err := c.run("ROLLBACK TO one_write"); err != nil {
			return nil, err
		}
	}
	return refusal, c.run("RELEASE one_write")
}

func catchPanic(change func(*gorm.DB) error, tx *gorm.DB) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	return change(tx)
}
