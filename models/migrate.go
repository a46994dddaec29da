package models

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
	"gorm.io/gorm"
)

// Migrations are append-only: a released one is never edited. The number of the
// last one applied is the database's format.
//
//go:embed migrations
var migrations embed.FS

const (
	currentFormat = 1
	// migrationsTable also marks a database as dicepad's.
	migrationsTable = "dicepad_migrations"
)

var gooseDialects = map[string]goose.Dialect{"sqlite": goose.DialectSQLite3, "postgres": goose.DialectPostgres}

// upgrade says what to do with a database of an older format.
type upgrade bool

const (
	migrateOlder upgrade = true
	leaveOlder   upgrade = false
)

func (u upgrade) allows(format int64, location string) error {
	if u == leaveOlder && format != 0 && format < currentFormat {
		return fmt.Errorf("%s is from an older dicepad: start the server once to upgrade it", location)
	}
	return nil
}

func migrate(ctx context.Context, db *gorm.DB, location string) error {
	pool, err := db.DB()
	if err != nil {
		return err
	}
	files, err := fs.Sub(migrations, "migrations/"+db.Name())
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(gooseDialects[db.Name()], pool, files, goose.WithTableName(migrationsTable))
	if err != nil {
		return err
	}
	if _, err := provider.UpTo(ctx, currentFormat); err != nil {
		return fmt.Errorf("cannot prepare the database %s: %w", location, err)
	}
	return nil
}

// formatOf returns the format of a database, or 0 for an empty one. It refuses
// one that is not ours, or that is from a later release.
func formatOf(db *gorm.DB, location string) (format int64, err error) {
	tables, err := db.Migrator().GetTables()
	switch {
	case err != nil:
		return 0, cannotOpen(location, err)
	case len(tables) == 0:
		return 0, nil
	case !slices.Contains(tables, migrationsTable):
		return 0, notOurs(location)
	}
	if err := db.Table(migrationsTable).Select("COALESCE(MAX(version_id), 0)").Scan(&format).Error; err != nil {
		return 0, cannotOpen(location, err)
	}
	if format > currentFormat {
		return 0, fmt.Errorf("%s is from a newer dicepad (format %d; this one reads up to %d) and was left untouched: upgrade dicepad",
			location, format, currentFormat)
	}
	return format, nil
}

func notOurs(location string) error {
	return fmt.Errorf("%s is not a dicepad database and was left untouched: name another with --db", location)
}
