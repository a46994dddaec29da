package models

import (
	"context"
	"database/sql"
	"embed"
	"log/slog"

	"dicepad/models/domain"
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
	Steps:      map[int64]engine.Step{2: fillSearchText, 3: fillSearchKeys},
}

// forCommands returns the options of a command, which logs to standard error.
func forCommands() engine.Options { return engine.Options{Schema: currentSchema, Log: slog.Default()} }

// fillSearchText folds the names of format 1's games, which neither database can do as Go does.
func fillSearchText(ctx context.Context, tx *sql.Tx) error {
	return refold(ctx, tx, "SELECT id, name, search_text FROM games WHERE name <> ''",
		"UPDATE games SET search_text = $1 WHERE id = $2", domain.NameKey)
}

// fillSearchKeys takes the accents out of what is searched.
func fillSearchKeys(ctx context.Context, tx *sql.Tx) error {
	err := refold(ctx, tx, "SELECT id, search_text, search_text FROM games WHERE search_text <> ''",
		"UPDATE games SET search_text = $1 WHERE id = $2", domain.SearchKey)
	if err != nil {
		return err
	}
	return refold(ctx, tx, "SELECT id, name, search_key FROM players",
		"UPDATE players SET search_key = $1 WHERE id = $2", domain.SearchKey)
}

// refold selects an id, a text and how that is folded now, and updates the rows where it should be otherwise.
func refold(ctx context.Context, tx *sql.Tx, selection, update string, fold func(string) string) error {
	rows, err := tx.QueryContext(ctx, selection)
	if err != nil {
		return err
	}
	defer rows.Close()
	changes := map[string]string{}
	for rows.Next() {
		var id, text, folded string
		if err := rows.Scan(&id, &text, &folded); err != nil {
			return err
		}
		if fold(text) != folded {
			changes[id] = fold(text)
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for id, folded := range changes {
		if _, err := tx.ExecContext(ctx, update, folded, id); err != nil {
			return err
		}
	}
	return nil
}
