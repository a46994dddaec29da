package sqlite

import (
	"context"
	"errors"
	"time"
)

// What a server does for its file between writes.

// restAfter is how long after the last write the file alone is made whole.
const restAfter = time.Second

// keepUp runs until the database is closed.
func (d *Database) keepUp() {
	ticks := time.NewTicker(restAfter)
	defer ticks.Stop()
	for {
		select {
		case <-d.stopped:
			return
		case <-ticks.C:
			if !d.watch.noteRest() && d.idleFor() >= restAfter {
				_ = d.EmptyLog() // the next tick tries again
			}
		}
	}
}

// EmptyLog moves all that was committed into the file itself, unless a long read is in the way.
// The file can then be copied alone, and what was deleted is no longer in the log.
func (d *Database) EmptyLog() error {
	return d.betweenCommits(func(c *connection) error {
		if err := d.watch.checkBeforeWriting(); err != nil {
			return err
		}
		if d.watch.noteRest() {
			return nil
		}
		err := writeStamp(c)
		checkpoint(c.Conn, "TRUNCATE")
		d.watch.noteRest()
		return err
	})
}

// Rebuild writes the file anew, with nothing but what it now holds. No write can be made meanwhile.
func (d *Database) Rebuild() error {
	return d.betweenCommits(func(c *connection) error {
		if err := d.watch.checkBeforeWriting(); err != nil {
			return err
		}
		ctx := context.Background()
		_, err := c.Conn.ExecContext(ctx, "PRAGMA temp_store = FILE; VACUUM") // or it would all be held in memory
		_, reset := c.Conn.ExecContext(ctx, writerPragmas)
		return errors.Join(err, reset)
	})
}

// Lost is closed when the server has lost its file. From then on every read and write fails.
func (d *Database) Lost() <-chan struct{} { return d.watch.lost }

// CheckInPlace returns ErrMoved or ErrOverwritten if the server has lost its file.
func (d *Database) CheckInPlace() error { return d.watch.check() }

// copyLost copies a file that has lost its name. It first empties the log, which makes the file whole wherever it
// is now, and keeps the log from being applied to whatever has taken its place.
func (d *Database) copyLost(_ context.Context, draft string) error {
	return d.betweenCommits(func(c *connection) error {
		checkpoint(c.Conn, "TRUNCATE")
		_, err := c.Conn.ExecContext(context.Background(), "VACUUM INTO ?", draft)
		return err
	})
}
