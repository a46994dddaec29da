package sqlite

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"gorm.io/gorm"

	"dicepad/models/internal/engine"
)

// Syncing to disk is the slow part of a write, so writes share a commit. They take turns at the one connection, each
// in a savepoint of its own, and leave the transaction open if another is waiting. The last one commits for all.

// A commit takes no further write once it has this many, or has run this long: its first is waiting for it.
const (
	maxSharedWrites = 32
	maxSharedTime   = 10 * time.Millisecond
)

type sharedCommit struct {
	began   time.Time
	writes  int
	failure error
	done    chan struct{}
}

var errClosed = errors.New("the database is closed")

// inTurn runs use as the one writer, and keeps the database from being closed meanwhile.
func (d *Database) inTurn(household string, use func() error) error {
	if !d.writers.TryRLock() {
		return errClosed
	}
	defer d.writers.RUnlock()
	leave, err := d.turns.Enter(context.Background(), household)
	if err != nil {
		return err
	}
	defer leave()
	return use()
}

// Write never waits for company.
func (d *Database) Write(household string, change func(*gorm.DB) error) (refusal error) {
	var shared *sharedCommit
	err := d.inTurn(household, func() error {
		if d.pending == nil {
			d.pending = &sharedCommit{began: time.Now(), done: make(chan struct{})}
			d.pending.failure = d.begin()
		}
		if shared = d.pending; shared.failure == nil {
			refusal, shared.failure = d.conn.inSavepoint(change)
		}
		if shared.writes++; shared.failure != nil || !d.mayShare() {
			d.commit()
		}
		return nil
	})
	if err == nil {
		<-shared.done
		err = shared.failure
	}
	if err != nil { // a refusal fails too: it may have rested on a write that is now rolled back
		return engine.Outage(err)
	}
	return refusal
}

// betweenCommits lends the writer's connection, outside any transaction.
func (d *Database) betweenCommits(use func() error) error {
	return d.inTurn("upkeep", func() error {
		if d.pending != nil {
			d.commit()
		}
		if err := d.conn.take(); err != nil {
			return err
		}
		return use()
	})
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

// mayShare reports whether the pending commit can be left to somebody who is waiting.
func (d *Database) mayShare() bool {
	if d.pending.writes == maxSharedWrites || time.Since(d.pending.began) >= maxSharedTime {
		return false
	}
	if d.pending.writes > 1 && d.turns.Waiting() == 0 {
		runtime.Gosched() // under load, requests that are ready to run are about to join
	}
	return d.turns.Waiting() > 0
}

func (d *Database) commit() {
	shared := d.pending
	if d.pending = nil; shared.failure == nil {
		shared.failure = d.conn.run("COMMIT")
	}
	if shared.failure != nil {
		d.conn.release() // for the pool to replace, if it is broken
	}
	close(shared.done)
	d.written.Store(true)
	if shared.failure == nil {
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
