package models

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
)

const (
	// The driver's default, synchronous=NORMAL, can lose an acknowledged turn in a power cut.
	sqliteWriteSettings = "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate&" + sqlitePoolSettings
	sqliteReadSettings  = "_query_only=1&" + sqlitePoolSettings
	// database/sql lends a connection to one goroutine at a time, so SQLite need not lock it too.
	sqlitePoolSettings = "_busy_timeout=5000&_stmt_cache_size=64&_mutex=no"
	sqliteReaders      = 8
	sqliteSmallestPage = 512
)

func openSQLite(ctx context.Context, location string, existing upgrade) (*Store, error) {
	path, err := sqlitePath(location)
	if err != nil {
		return nil, err
	}
	format, err := identifySQLite(path)
	if err != nil {
		return nil, err
	}
	if err := existing.allows(format, path); err != nil {
		return nil, err
	}
	if err := checkWritable(path); err != nil {
		return nil, err
	}

	writes, err := connectSQLite(path, sqliteWriteSettings, 1)
	if err != nil {
		return nil, err
	}
	// A longer log than the default 1,000 pages copies a busy page back less often.
	if err := cmp.Or(writes.Exec("PRAGMA wal_autocheckpoint = 4000").Error, migrate(ctx, writes, path)); err != nil {
		return nil, errors.Join(err, closeDB(writes))
	}
	reads, err := connectSQLite(path, sqliteReadSettings, sqliteReaders)
	if err != nil {
		return nil, errors.Join(err, closeDB(writes))
	}
	return &Store{Location: path, Created: format == 0, reads: reads, writer: newSharedCommits(writes)}, nil
}

var mistypedURL = regexp.MustCompile(`://|(?i)^postgres\w*:|password=`)

func sqlitePath(location string) (string, error) {
	if location == "" || location == ":memory:" {
		return "", errors.New("--db must name a file, since every turn is kept on disk")
	}
	// Taken for a path, a mistyped URL would be printed with its password.
	if mistypedURL.MatchString(location) {
		return "", errors.New("the database must be a file, or a URL that starts with postgres://")
	}
	return filepath.Abs(location)
}

// identifySQLite returns the format of the file, or 0 if it is missing or empty.
// It only reads, since opening a stranger's file in WAL mode would change it.
func identifySQLite(path string) (int64, error) {
	if errNoSQLite != nil {
		return 0, errNoSQLite
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return 0, nil
	case err != nil:
		return 0, fmt.Errorf("cannot reach the database %s: %w", path, errors.Unwrap(err))
	case info.IsDir():
		return 0, fmt.Errorf("%s is a folder: name a database file in it", path)
	case info.Size() > 0 && info.Size() < sqliteSmallestPage: // SQLite would take a single byte for an empty database
		return 0, notOurs(path)
	}

	settings := "mode=ro&_busy_timeout=5000"
	if !hasLog(path) {
		settings += "&immutable=1" // otherwise even a reader leaves -wal and -shm files behind
	}
	db, err := connectSQLite(path, settings, 1)
	if err != nil {
		return 0, err
	}
	defer closeDB(db) //nolint:errcheck // nothing was written
	return formatOf(db, path)
}

// hasLog reports whether part of the database may be in its write-ahead log.
func hasLog(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	_, err := os.Stat(path + "-wal")
	return err == nil
}

// checkWritable finds what SQLite would only report as "unable to open database
// file", or not until the first turn.
func checkWritable(path string) error {
	folder := filepath.Dir(path)
	probe, err := os.CreateTemp(folder, ".dicepad-*")
	if err != nil {
		return cannotWriteIn(folder, err)
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return err
	}
	// Closing a file drops this process's locks on it, so leave one that may be in use alone.
	if hasLog(path) {
		return nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("cannot write to the database %s: %w", path, errors.Unwrap(err))
	}
	return file.Close()
}

func connectSQLite(path, settings string, connections int) (*gorm.DB, error) {
	// A URL, so that a ?, # or % in the path is not read as syntax.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings}
	db, err := openGORM(sqlite.Open(address.String()))
	if err != nil {
		return nil, cannotOpen(path, err)
	}
	pool, err := db.DB()
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return db, nil
}

func cannotWriteIn(folder string, err error) error {
	return fmt.Errorf("cannot write in the folder %s: %w", folder, errors.Unwrap(err))
}

func cannotOpen(path string, err error) error {
	if isNotSQLite(err) {
		return notOurs(path)
	}
	return fmt.Errorf("cannot open the database %s: %w", path, err)
}
