package engine

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"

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
