package models

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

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

func migrate(ctx context.Context, db *gorm.DB) error {
	pool, err := db.DB()
	if err != nil {
		return err
	}
	files, err := fs.Sub(migrations, "migrations/"+db.Name())
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, pool, files, goose.WithTableName(migrationsTable))
	if err != nil {
		return err
	}
	_, err = provider.UpTo(ctx, currentFormat)
	return err
}

// formatOf returns the format of a database, 0 for a new one, and refuses one from a later release.
func formatOf(db *gorm.DB, location string) (int64, error) {
	if !db.Migrator().HasTable(migrationsTable) {
		return 0, nil
	}
	var format int64
	if err := db.Table(migrationsTable).Select("COALESCE(MAX(version_id), 0)").Scan(&format).Error; err != nil {
		return 0, fmt.Errorf("cannot read the database %s: %w", location, err)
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
