package engine

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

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
	// KeepOlder refuses a database of an older format instead of migrating it, since a server may be using it.
	KeepOlder bool
	// MustExist refuses a database that is missing or empty, instead of creating it.
	MustExist bool
}

// Step is the part of a migration that is written in Go.
type Step func(context.Context, *sql.Tx) error

// FormatOf returns the format of a database, or 0 for an empty one. It refuses
// one that is not ours, or that the schema cannot take over.
func (s Schema) FormatOf(db *gorm.DB, location string) (format int64, err error) {
	tables, err := db.Migrator().GetTables()
	switch {
	case err != nil:
		return 0, CannotOpen(location, err)
	case len(tables) == 0:
		return 0, nil
	case !slices.Contains(tables, migrationsTable):
		return 0, NotOurs(location)
	}

	err = db.Table(migrationsTable).Select("COALESCE(MAX(version_id), 0)").Scan(&format).Error
	switch {
	case err != nil:
		return 0, CannotOpen(location, err)
	case format > s.Format:
		return 0, fmt.Errorf("%s is from a newer dicepad (format %d; this one reads up to %d) "+
			"and was left untouched: upgrade dicepad", location, format, s.Format)
	case s.KeepOlder && s.IsOlder(format):
		return 0, fmt.Errorf("%s is from an older dicepad: start the server once to upgrade it", location)
	default:
		return format, nil
	}
}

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
		up := &goose.GoFunc{RunTx: step.after(files, name)}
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

func (step Step) after(files fs.FS, script string) Step {
	return func(ctx context.Context, tx *sql.Tx) error {
		statements, err := fs.ReadFile(files, script)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
			return err
		}
		return step(ctx, tx)
	}
}

// CheckExists refuses the format of an empty database, if the schema must not create one.
func (s Schema) CheckExists(format int64, location string) error {
	if format == 0 && s.MustExist {
		return fmt.Errorf("there is no database at %s", location)
	}
	return nil
}

// NotOurs is the error for a database, or any other file, that dicepad did not make.
func NotOurs(location string) error {
	return fmt.Errorf("%s is not a dicepad database and was left untouched: name another with --db", location)
}

// CannotOpen is the error for a database that cannot be read.
func CannotOpen(location string, err error) error {
	return fmt.Errorf("cannot open the database %s: %w", location, err)
}
