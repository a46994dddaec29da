// Package sqlite is the engine for a database in one file: a pool of connections reads, and one writes.
package sqlite

import (
	"context"
	"errors"
	"log/slog"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"

	"dicepad/models/internal/engine"
)

const (
	// The driver's default, synchronous=NORMAL, can lose an acknowledged turn in a power cut.
	writeSettings = "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate"
	readSettings  = "_query_only=1"
	// busyTimeout is how many milliseconds a connection waits for another process.
	busyTimeout = "5000"
)

const writerPragmas = `
	PRAGMA fullfsync = ON; -- without it, macOS leaves a commit in the disk's cache
	PRAGMA wal_autocheckpoint = 4000; -- a longer log than the default 1,000 pages copies a busy page back less often
	PRAGMA journal_size_limit = 24000000; -- or the log would keep the greatest size that it ever had
	PRAGMA temp_store = MEMORY -- what a savepoint keeps of the pages before it need not go to a file`

type database struct {
	*sharedCommits
	reads *gorm.DB
}

// Open opens a file, creating and migrating it as needed.
func Open(ctx context.Context, location string, schema engine.Schema) (*engine.Opened, error) {
	path, err := fullPath(location)
	if err != nil {
		return nil, err
	}
	unlock, err := lockFolder(ctx, filepath.Dir(path)) // or two processes would both make the file, or migrate it
	if err != nil {
		return nil, err
	}
	defer unlock()
	format, err := identify(path, schema)
	if err != nil {
		return nil, err
	}
	if err := schema.CheckExists(format, path); err != nil {
		return nil, err
	}
	if err := checkWritable(path); err != nil {
		return nil, err
	}
	dropDrafts(filepath.Dir(path))
	opened := &engine.Opened{Location: path, Created: format == 0}
	if schema.IsOlder(format) {
		if err := checkUnused(path); err != nil {
			return nil, err
		}
		if opened.OlderCopy, err = keepCopy(ctx, path, format); err != nil {
			return nil, err
		}
	}
	writes, err := openWriter(ctx, path, schema)
	if err != nil {
		dropNeedlessCopy(opened.OlderCopy, path, format, schema)
		return nil, err
	}
	reads, err := connect(path, readSettings, engine.Readers)
	if err != nil {
		return nil, errors.Join(err, engine.ClosePool(writes))
	}
	opened.Engine = &database{sharedCommits: newSharedCommits(writes, path), reads: reads}
	return opened, nil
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

func (d *database) Read(ctx context.Context, query func(*gorm.DB) error) error {
	err := engine.WhyEnded(ctx, query(d.reads.WithContext(ctx)))
	if isOutage(err) {
		return &engine.Outage{Cause: err}
	}
	return err
}

func (d *database) Close() error { return errors.Join(engine.ClosePool(d.reads), d.close()) }

// RowLock is empty, since there is only one writer.
func (*database) RowLock() string { return "" }

// A file has one server, so there is nobody to tell, to hear or to lock out.

func (*database) Notify(*gorm.DB, string) error { return nil }

func (*database) Listen(context.Context, *slog.Logger, func(string)) {}

func (*database) TryLock(context.Context, string) (func(), error) { return func() {}, nil }
