package models

import (
	"embed"
	"log/slog"

	"gorm.io/gorm"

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
	Steps: map[int64]engine.Step{
		// Neither database can fold text as Go does. From format 3 on, what is searched has no accents either.
		2: func(db *gorm.DB) error { return refold(db, "games", "name", "search_text", domain.NameKey) },
		3: func(db *gorm.DB) error {
			if err := refold(db, "games", "search_text", "search_text", domain.SearchKey); err != nil {
				return err
			}
			return refold(db, "players", "name", "search_key", domain.SearchKey)
		},
	},
}

// forCommands returns the options of a command, which logs to standard error.
func forCommands() engine.Options { return engine.Options{Schema: currentSchema, Log: slog.Default()} }

// refold fills one column of a table with the text of another, folded.
func refold(db *gorm.DB, table, from, into string, fold func(string) string) error {
	var rows []struct{ ID, Text, Folded string }
	texts := db.Table(table).Select("id", from+" AS text", into+" AS folded").Where(from + " <> ''")
	return texts.FindInBatches(&rows, rowsPerBatch, func(*gorm.DB, int) (err error) {
		for _, row := range rows {
			if folded := fold(row.Text); folded != row.Folded && err == nil {
				err = db.Table(table).Where("id = ?", row.ID).Update(into, folded).Error
			}
		}
		return err
	}).Error
}
