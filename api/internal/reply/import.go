package reply

import (
	"time"

	"dicepad/api/internal/language"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// Import is the outcome of an import.
type Import struct {
	// It is null in a dry run.
	ID *string `json:"id" extensions:"x-nullable" example:"i_q4e7m2t6z3hb"`
	// The games that are new.
	Imported int `json:"imported" example:"3"`
	// The games that the household already had.
	Duplicates int `json:"duplicates" example:"0"`
	// Those of them that have other results in this dicepad export. The stored ones stay as they are.
	Differing int `json:"differing" example:"0"`
	// The games that were left out for their faults.
	Skipped    int      `json:"skipped" example:"0"`
	NewPlayers []string `json:"new_players" example:"Ann,Bo"`
	// At most 100.
	Warnings []Fault `json:"warnings"`
	// The first 20 games that are not refused.
	Preview []PreviewGame `json:"preview"`
	// How each column of a spreadsheet was read. It is empty for a JSON file.
	Columns []ImportColumn `json:"columns"`
	// Each name in the file.
	Players []ImportPlayer `json:"players"`
	// The earlier import of this file whose choices were used.
	Remembered *string `json:"remembered" extensions:"x-nullable" example:"i_7k2m9x4qw8ve"`
} // @name Import

// NewImport describes what an import did.
func NewImport(result models.ImportResult, in *language.Language) Import {
	return Import{
		ID:         orNull(result.ID),
		Imported:   result.Imported,
		Duplicates: result.Duplicates,
		Differing:  result.Differing,
		Skipped:    result.Skipped,
		NewPlayers: result.NewPlayers,
		Warnings:   NewFaults(result.Warnings, in),
		Preview:    Each(result.Preview, newPreviewGame),
		Columns:    NewImportColumns(result.Columns, in),
		Players:    Each(result.Players, func(name domain.NameInFile) ImportPlayer { return ImportPlayer(name) }),
		Remembered: orNull(result.Remembered),
	}
}

// ImportPlayer is a name in a file, and who that is here.
type ImportPlayer struct {
	Name string `json:"name" example:"Mum"`
	// The name that it gets.
	Player string `json:"player" example:"Aunt Sue"`
	IsNew  bool   `json:"new" example:"false"`
} // @name ImportPlayer

// ImportColumn is a column of a spreadsheet, as it was understood.
type ImportColumn struct {
	Sheet  *string `json:"sheet" extensions:"x-nullable" example:"Scores"`
	Column string  `json:"column" example:"C"`
	Header string  `json:"header" example:"Ann"`
	// One of date, game, game_name, note, tag, rules, player, scores, box_name, points, total, bonus,
	// yahtzee_bonus, subtotal and ignored, or box: and a box's id.
	Role string `json:"role" example:"scores"`
	// Why the role is in doubt, in a refusal that asks about it.
	Question *string `json:"question" extensions:"x-nullable"`
	// The likeliest roles, if there is a question.
	Answers []string `json:"answers" example:"scores,ignored"`
} // @name ImportColumn

// NewImportColumns describes the columns of a spreadsheet.
func NewImportColumns(columns []problem.Column, in *language.Language) []ImportColumn {
	return Each(columns, func(c problem.Column) ImportColumn {
		column := ImportColumn{orNull(c.Sheet), c.Letter, c.Header, c.Role, nil, c.Answers}
		if c.Question.ID != "" {
			column.Question = new(in.Say(c.Question))
		}
		return column
	})
}

// PreviewGame is a game of a file, as it was understood.
type PreviewGame struct {
	PlayedOn  *string       `json:"played_on" format:"date" extensions:"x-nullable" example:"2018-12-26"`
	Rules     string        `json:"rules" example:"yahtzee"`
	Duplicate bool          `json:"duplicate" example:"false"`
	Players   []PlayerTotal `json:"players"`
} // @name PreviewGame

// PlayerTotal is a player's result, by name.
type PlayerTotal struct {
	Name  string `json:"name" example:"Ann"`
	Total int    `json:"total" example:"241"`
} // @name PreviewTotal

func newPreviewGame(game domain.Record) PreviewGame {
	totals := Each(game.Seats, newPlayerTotal)
	return PreviewGame{orNull(string(game.PlayedOn)), game.Rules.ID, game.Duplicate, totals}
}

// PastImport is an import that was made, and can be taken back.
type PastImport struct {
	ID        string    `json:"id" example:"i_q4e7m2t6z3hb"`
	CreatedAt time.Time `json:"created_at" format:"date-time" example:"2026-12-25T19:02:11Z"`
	Name      *string   `json:"name" extensions:"x-nullable" example:"scores.csv"`
	// The games that it brought, deleted ones too.
	Games int `json:"games" example:"3"`
	// Those of them that were changed here since, and would stay if it were taken back.
	Changed int `json:"changed" example:"0"`
} // @name PastImport

// NewPastImport describes an import that was made.
func NewPastImport(made models.PastImport) PastImport {
	return PastImport{made.ID, made.CreatedAt, orNull(made.Name), made.Games, made.Changed}
}
