// Package sqlite is the engine for a database in one file: a pool of connections reads, and one writes.
package sqlite

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pressly/goose/v3"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"

	"dicepad/models/internal/engine"
	"dicepad/models/internal/fair"
)

const (
	// The driver's default, synchronous=NORMAL, can lose an acknowledged turn in a power cut.
	writeSettings = "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate"
	readSettings  = "mode=ro&_query_only=1"
	// busyTimeout is how many milliseconds a connection waits for another process.
	busyTimeout = "5000"
)

const writerPragmas = `
	PRAGMA fullfsync = ON; -- without it, macOS leaves a commit in the disk's cache
	PRAGMA wal_autocheckpoint = 4000; -- a longer log than the default 1,000 pages copies a busy page back less often
	PRAGMA journal_size_limit = 24000000; -- or the log would keep the greatest size that it ever had
	PRAGMA secure_delete = ON; -- or deleted text would stay in the file until its place is needed
	PRAGMA temp_store = MEMORY -- what a savepoint keeps of the pages before it need not go to a file`

// Database is an open file.
type Database struct {
	path, logPath string
	reads         *gorm.DB
	watch         *watch
	unlock        func()
	// Disconnect closes the file, but goes on keeping other servers away until Close.
	Disconnect func() error

	writers sync.RWMutex // shared by all who write or wait to, and locked for good by Disconnect
	written atomic.Bool  // since keepUp last looked

	mu      sync.Mutex
	queue   fair.Queue[*queuedWrite]
	arrived chan struct{} // has room for one signal

	writing        sync.Mutex
	conn           *connection
	lastCheckpoint time.Time
}

// Open opens a file, creating and migrating it as needed.
func Open(ctx context.Context, location string, options engine.Options) (*engine.Opened, error) {
	path, err := fullPath(location)
	if err != nil {
		return nil, err
	}
	// Or two processes would both make the file, or migrate it.
	unlockFolder, err := lockFolder(ctx, filepath.Dir(path), options.Log)
	if err != nil {
		return nil, err
	}
	defer unlockFolder()
	format, err := identify(path, options)
	if err != nil {
		return nil, err
	}
	d := &Database{path: path, logPath: logOf(path), unlock: func() {}, arrived: make(chan struct{}, 1)}
	if options.Serve || format == 0 { // a server whose file has been taken away still has its name
		if d.unlock, err = lockOutServers(path); err != nil {
			return nil, err
		}
	}
	opened := &engine.Opened{Engine: d, Location: path, Created: format == 0}
	if opened.OlderCopy, err = d.open(ctx, format, options); err != nil || !options.Serve {
		d.unlock()
	}
	if err != nil {
		return nil, err
	}
	return opened, nil
}

func (d *Database) open(ctx context.Context, format int64, options engine.Options) (olderCopy string, err error) {
	if err := checkWritable(d.path); err != nil {
		return "", err
	}
	dropDrafts(filepath.Dir(d.path))
	if options.IsOlder(format) {
		if err := checkUnused(d.path); err != nil {
			return "", err
		}
		if olderCopy, err = keepCopy(ctx, d.path, format); err != nil {
			return "", err
		}
	}
	writes, err := openWriter(ctx, d.path, options.Schema)
	if err != nil {
		dropNeedlessCopy(olderCopy, d.path, format, options)
		return "", err
	}
	if options.Serve {
		d.watch, err = newWatch(d.path)
	}
	if err == nil {
		d.reads, err = connect(d.path, readSettings, engine.Readers)
	}
	if err != nil {
		return "", errors.Join(err, engine.ClosePool(writes))
	}
	d.conn = newConnection(writes)
	closed := make(chan struct{})
	d.Disconnect = sync.OnceValue(func() error {
		d.writers.Lock()
		close(d.arrived)
		close(closed)
		d.writing.Lock()
		defer d.writing.Unlock()
		d.conn.release()
		return errors.Join(engine.ClosePool(d.reads), engine.ClosePool(writes))
	})
	go d.keepWriting()
	if options.Serve {
		go d.keepUp(closed)
	}
	return olderCopy, nil
}

func openWriter(ctx context.Context, path string, schema engine.Schema) (*gorm.DB, error) {
	db, err := connect(path, writeSettings, 1)
	if err != nil {
		return nil, err
	}
	if err = db.Exec(writerPragmas).Error; err == nil {
		err = schema.Migrate(ctx, db, goose.DialectSQLite3, path)
	}
	if err != nil {
		return nil, errors.Join(err, engine.ClosePool(db))
	}
	return db, nil
}

func connect(path, settings string, connections int) (*gorm.DB, error) {
	// A URL, so that a ?, # or % in the path is not read as syntax.
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: settings + "&_busy_timeout=" + busyTimeout + "&" + driverSettings,
	}
	db, err := engine.OpenPool(sqlite.New(sqlite.Config{DriverName: driverName, DSN: address.String()}), connections)
	if err != nil {
		return nil, orNotOurs(path, engine.CannotOpen(path, err))
	}
	return db, nil
}

// withFile lends a connection of its own to a file.
func withFile(path, settings string, use func(*gorm.DB) error) error {
	db, err := connect(path, settings, 1)
	if err != nil {
		return err
	}
	return cmp.Or(use(db), engine.ClosePool(db))
}

// Read first checks the file, since the pool may open a connection by its name.
// A read that has begun runs to its end: all are short, and to be interruptible costs the driver a goroutine a row.
func (d *Database) Read(ctx context.Context, query func(*gorm.DB) error) error {
	if err := d.watch.check(); err != nil {
		return engine.Outage(err)
	}
	if err := ctx.Err(); err != nil {
		return engine.WhyEnded(ctx, err)
	}
	err := query(d.reads)
	if isOutage(err) {
		return engine.Outage(err)
	}
	return err
}

// Close finishes the writes that are waiting, and closes the file.
func (d *Database) Close() error {
	defer d.unlock()
	return d.Disconnect()
}

// Notify has nobody to tell, since a file has one server.
func (*Database) Notify(*gorm.DB, string) error { return nil }

// Listen has nobody to hear.
func (*Database) Listen(context.Context, *slog.Logger, func(string)) {}

// TryLock has nobody to lock out.
func (*Database) TryLock(context.Context, string) (func(), error) { return func() {}, nil }
