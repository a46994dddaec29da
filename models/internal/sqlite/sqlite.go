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
	writeSettings = "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate&" + poolSettings
	readSettings  = "_query_only=1&" + poolSettings
	// database/sql lends a connection to one goroutine at a time, so SQLite need not lock it too.
	poolSettings = "_busy_timeout=5000&_stmt_cache_size=64&_mutex=no"
	readers      = 8
)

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
	opened := &engine.Opened{Location: path, Created: format == 0}
	if schema.IsOlder(format) {
		if opened.OlderCopy, err = keepCopy(ctx, path, format); err != nil {
			return nil, err
		}
	}
	writes, err := openWriter(ctx, path, schema)
	if err != nil {
		dropNeedlessCopy(opened.OlderCopy, path, format, schema)
		return nil, err
	}
	reads, err := connect(path, readSettings, readers)
	if err != nil {
		return nil, errors.Join(err, engine.ClosePool(writes))
	}
	opened.Engine = &database{sharedCommits: newSharedCommits(writes), reads: reads}
	return opened, nil
}

func openWriter(ctx context.Context, path string, schema engine.Schema) (*gorm.DB, error) {
	db, err := connect(path, writeSettings, 1)
	if err != nil {
		return nil, err
	}
	err = schema.Migrate(ctx, db, goose.DialectSQLite3, path)
	if err == nil {
		// A longer log than the default 1,000 pages copies a busy page back less often.
		// What each write's savepoint keeps of the pages before it need not go to a file.
		err = db.Exec("PRAGMA wal_autocheckpoint = 4000; PRAGMA temp_store = MEMORY").Error
	}
	if err != nil {
		return nil, errors.Join(err, engine.ClosePool(db))
	}
	return db, nil
}

func connect(path, settings string, connections int) (*gorm.DB, error) {
	// A URL, so that a ?, # or % in the path is not read as syntax.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings}
	db, err := engine.OpenPool(sqlite.Open(address.String()), connections)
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
