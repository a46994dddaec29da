package sqlite

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"
)

// What a server does for its file between writes.

// restAfter is how long after the last write the file alone is made whole.
const restAfter = time.Second

// keepUp runs until the database is closed.
func (d *Database) keepUp(closed <-chan struct{}) {
	for ticks := time.Tick(restAfter); ; {
		select {
		case <-closed:
			return
		case <-ticks:
			if isBusy := d.written.Swap(false); !d.watch.noteRest() && !isBusy {
				_ = d.EmptyLog() // the next tick tries again
			}
		}
	}
}

// EmptyLog moves all that was committed into the file itself, unless a long read is in the way.
// The file can then be copied alone, and what was deleted is no longer in the log.
func (d *Database) EmptyLog() error {
	return d.betweenCommits(func() error {
		if err := d.watch.checkBeforeWriting(); err != nil || d.watch.noteRest() {
			return err
		}
		// The stamp marks the file as different from every earlier copy of it.
		err := d.conn.runOnce(fmt.Sprint("PRAGMA user_version = ", rand.Int32()))
		d.conn.checkpoint("TRUNCATE")
		d.watch.noteRest()
		return err
	})
}

// Rebuild writes the file anew, with nothing but what it now holds. No write can be made meanwhile.
func (d *Database) Rebuild() error {
	return d.betweenCommits(func() error {
		if err := d.watch.checkBeforeWriting(); err != nil {
			return err
		}
		err := d.conn.runOnce("PRAGMA temp_store = FILE; VACUUM") // or it would all be held in memory
		return errors.Join(err, d.conn.runOnce(writerPragmas))
	})
}

// Lost is closed when the server has lost its file. From then on every read and write fails.
func (d *Database) Lost() <-chan struct{} { return d.watch.lost }

// CheckInPlace returns ErrMoved or ErrOverwritten if the server has lost its file.
func (d *Database) CheckInPlace() error { return d.watch.check() }

// copyLost copies a file that has lost its name. It first empties the log, which makes the file whole wherever it
// is now, and keeps the log from being applied to whatever has taken its place.
func (d *Database) copyLost(_ context.Context, draft string) error {
	return d.betweenCommits(func() error {
		d.conn.checkpoint("TRUNCATE")
		return d.conn.runOnce("VACUUM INTO ?", draft)
	})
}

// overgrownLog is well past the 16 MB at which SQLite starts the log afresh by itself.
const overgrownLog = 32 << 20

// checkpointPause bounds the share of the writer's time that a long read can cost.
const checkpointPause = 200 * time.Millisecond

// keepLogShort is called between commits. SQLite starts the log afresh only at a moment when nobody is reading it,
// and on a busy server there may be none. So the writer waits for the reads under way, which are short.
// A long one, such as a backup, costs it a moment now and then.
func (d *Database) keepLogShort() {
	log, err := os.Stat(d.logPath)
	if err == nil && log.Size() >= overgrownLog && time.Since(d.lastCheckpoint) >= checkpointPause {
		d.conn.checkpoint("RESTART") // if it fails, the log is only longer
		d.lastCheckpoint = time.Now()
	}
}

// checkpoint copies the log into the file, unless a read stays in its way for more than a moment.
func (c *connection) checkpoint(mode string) {
	pragmas := []string{"busy_timeout = 50", "wal_checkpoint(" + mode + ")", "busy_timeout = " + busyTimeout}
	for _, pragma := range pragmas {
		_ = c.runOnce("PRAGMA " + pragma)
	}
}
