package models

import (
	"context"
	"database/sql"
	"embed"
	"log/slog"

	"dicepad/models/internal/engine"
)

// Migrations are append-only: a released one is never edited.
//
//go:embed migrations
var migrations embed.FS

// currentFormat is the number of the last migration.
const currentFormat = 3

var currentSchema = engine.Schema{
	Migrations: migrations,
	Format:     currentFormat,
	Steps:      map[int64]engine.Step{2: fillSearchText},
}

// forCommands returns the options of a command, which logs to standard error.
func forCommands() engine.Options { return engine.Options{Schema: currentSchema, Log: slog.Default()} }

// fillSearchText folds the names of format 1's games, which neither database can do as Go does.
func fillSearchText(ctx context.Context, tx *sql.Tx) error {
	rows, err := tx.QueryContext(ctx, "SELECT seq, name FROM games WHERE name <> ''")
	if err != nil {
		return err
	}
	defer rows.Close()
	names := map[int64]string{}
	for rows.Next() {
		var seq int64
		var name string
		if err := rows.Scan(&seq, &name); err != nil {
			return err
		}
		names[seq] = name
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for seq, name := range names {
		const fill = "UPDATE games SET search_text = $1 WHERE seq = $2"
		if _, err := tx.ExecContext(ctx, fill, searchText(name, ""), seq); err != nil {
			return err
		}
	}
	return nil
}
