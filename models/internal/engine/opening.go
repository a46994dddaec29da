package engine

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"time"

	"github.com/pressly/goose/v3"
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

// migrationsTable also marks a database as dicepad's.
const migrationsTable = "dicepad_migrations"

// Schema is what a database must hold.
type Schema struct {
	// Migrations has the folders migrations/sqlite and migrations/postgres.
	Migrations fs.FS
	// Format is the number of the last migration.
	Format int64
	// Steps do what SQL cannot. Each follows the SQL of the migration of its number, in the same transaction.
	Steps map[int64]Step
}

// Step is the part of a migration that is written in Go.
type Step func(*gorm.DB) error

// IsOlder reports whether a format is that of an earlier release.
func (s Schema) IsOlder(format int64) bool { return format != 0 && format < s.Format }

// Migrate applies the migrations that a database lacks, each in a transaction.
func (s Schema) Migrate(ctx context.Context, db *gorm.DB, dialect goose.Dialect, location string) error {
	pool, err := db.DB()
	if err != nil {
		return err
	}
	files, err := fs.Sub(s.Migrations, "migrations/"+db.Name())
	if err != nil {
		return err
	}
	options := []goose.ProviderOption{goose.WithTableName(migrationsTable)}
	for format, step := range s.Steps {
		name := fmt.Sprintf("%04d_format_%[1]d.sql", format)
		up := &goose.GoFunc{RunTx: step.after(db, files, name)}
		options = append(options,
			goose.WithExcludeNames([]string{name}), goose.WithGoMigrations(goose.NewGoMigration(format, up, nil)))
	}
	provider, err := goose.NewProvider(dialect, pool, files, options...)
	if err != nil {
		return err
	}
	if _, err := provider.UpTo(ctx, s.Format); err != nil {
		return fmt.Errorf("cannot prepare the database %s: %w", location, err)
	}
	return nil
}

func (step Step) after(db *gorm.DB, files fs.FS, script string) func(context.Context, *sql.Tx) error {
	return func(ctx context.Context, tx *sql.Tx) error {
		statements, err := fs.ReadFile(files, script)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
			return err
		}
		return step(Through(ctx, db, tx))
	}
}
