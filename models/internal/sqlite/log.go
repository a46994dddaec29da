package sqlite

import (
	"context"
	"database/sql"
	"os"
	"time"
)

// overgrownLog is well past the 16 MB at which SQLite starts the log afresh by itself.
const overgrownLog = 32 << 20

// checkpointPause bounds the share of the writer's time that a long read can cost.
const checkpointPause = 200 * time.Millisecond

// writeAheadLog is the file that commits go to first.
type writeAheadLog struct {
	path    string
	lastTry time.Time
}

// logOf names a database's write-ahead log.
func logOf(path string) string { return target(path) + "-wal" }

// hasLog reports whether part of the database may be in its write-ahead log.
func hasLog(path string) bool {
	_, err := os.Stat(logOf(path))
	return err == nil
}

// keepShort is called between commits. SQLite starts the log afresh only at a moment when nobody is reading it,
// and on a busy server there may be none. So the writer waits for the reads under way, which are short.
// A long one, such as a backup, costs it a moment now and then.
func (l *writeAheadLog) keepShort(writer *sql.Conn) {
	info, err := os.Stat(l.path)
	if err != nil || info.Size() < overgrownLog || time.Since(l.lastTry) < checkpointPause {
		return
	}
	checkpoint(writer, "RESTART") // if it fails, the log is only longer
	l.lastTry = time.Now()
}

// checkpoint copies the log into the file, unless a read stays in its way for more than a moment.
func checkpoint(writer *sql.Conn, mode string) {
	pragmas := []string{"busy_timeout = 50", "wal_checkpoint(" + mode + ")", "busy_timeout = " + busyTimeout}
	for _, pragma := range pragmas {
		_, _ = writer.ExecContext(context.Background(), "PRAGMA "+pragma)
	}
}
