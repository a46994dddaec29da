package reply

import (
	"dicepad/models"
	"dicepad/models/domain"
)

// Import is the outcome of an import.
type Import struct {
	// It is null in a dry run.
	ID *string `json:"id" extensions:"x-nullable" example:"i_q4e7m2t6z3hb"`
	// The games that are new.
	Imported int `json:"imported" example:"3"`
	// The games that the household already had.
	Duplicates int `json:"duplicates" example:"0"`
	// The games that were left out for their faults.
	Skipped    int      `json:"skipped" example:"0"`
	NewPlayers []string `json:"new_players" example:"Ann,Bo"`
	// At most 100.
	Warnings []Fault `json:"warnings"`
} // @name Import

// NewImport describes what an import did.
func NewImport(result models.ImportResult) Import {
	return Import{
		ID:         orNull(result.ID),
		Imported:   result.Imported,
		Duplicates: result.Duplicates,
		Skipped:    result.Skipped,
		NewPlayers: result.NewPlayers,
		Warnings:   Each(result.Warnings, NewFault),
	}
}

// Fault is a place at fault.
//
// @Description A fault in a field of the body, or in a cell of an imported file.
type Fault struct {
	Detail string `json:"detail" example:"A die shows 1 to 6, not 7."`
	// The JSON pointer of the field.
	Pointer *string `json:"pointer" extensions:"x-nullable" example:"/dice"`
	Sheet   *string `json:"sheet" extensions:"x-nullable" example:"Scores"`
	// As the spreadsheet numbers it.
	Row *int `json:"row" extensions:"x-nullable" example:"12"`
	// The column's header.
	Column *string `json:"column" extensions:"x-nullable" example:"Fives"`
} // @name Fault

// NewFault describes a fault.
func NewFault(f domain.Fault) Fault {
	return Fault{f.Message().String(), orNull(f.Pointer), orNull(f.Sheet), orNull(f.Row), orNull(f.Column)}
}
