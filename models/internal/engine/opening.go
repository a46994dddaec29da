package engine

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"gorm.io/gorm"
)

// Options say how a database is opened.
type Options struct {
	Schema
	Log *slog.Logger
	// Serve is for a server, of which a file has only one.
	Serve bool
	// KeepOlder refuses a database of an older format instead of migrating it, since a server may be using it.
	KeepOlder bool
	// MustExist refuses a database that is missing or empty, instead of creating it.
	MustExist bool
}

// FormatOf returns the format of a database, or 0 for an empty one. It refuses
// one that is not ours, or that the schema cannot take over.
func (o Options) FormatOf(db *gorm.DB, location string) (format int64, err error) {
	tables, err := db.Migrator().GetTables()
	switch {
	case err != nil:
		return 0, CannotOpen(location, err)
	case len(tables) == 0:
		return 0, o.CheckMayCreate(location)
	case !slices.Contains(tables, migrationsTable):
		return 0, NotOurs(location)
	}

	err = db.Table(migrationsTable).Select("COALESCE(MAX(version_id), 0)").Scan(&format).Error
	switch {
	case err != nil:
		return 0, CannotOpen(location, err)
	case format > o.Format:
		return 0, fmt.Errorf("%s is from a newer dicepad (format %d; this one reads up to %d) "+
			"and was left untouched: upgrade dicepad", location, format, o.Format)
	case o.KeepOlder && o.IsOlder(format):
		return 0, fmt.Errorf("%s is from an older dicepad: start the server once to upgrade it", location)
	case format == 0:
		return 0, o.CheckMayCreate(location)
	default:
		return format, nil
	}
}

// CheckMayCreate is for a database that is missing or empty.
func (o Options) CheckMayCreate(location string) error {
	if o.MustExist {
		return fmt.Errorf("there is no database at %s", location)
	}
	return nil
}

// ErrNotOurs marks a database, or any other file, that dicepad did not make.
var ErrNotOurs = errors.New("not a dicepad database")

// NotOurs is the error for such a file.
func NotOurs(location string) error {
	return fmt.Errorf("%s is %w and was left untouched: name another with --db", location, ErrNotOurs)
}

// CannotOpen is the error for a database that cannot be read.
func CannotOpen(location string, err error) error {
	return fmt.Errorf("cannot open the database %s: %w", location, err)
}

// TellOfWaiting logs what is being waited for, unless over is called within a second.
func TellOfWaiting(log *slog.Logger, locked string) (over func() bool) {
	return time.AfterFunc(time.Second, func() {
		log.Warn("waiting for another process, such as a backup or an upgrade, to give up its lock", "on", locked)
	}).Stop
}
