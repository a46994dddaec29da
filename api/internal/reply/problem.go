package reply

import (
	"dicepad/api/internal/language"
	"dicepad/scoring/problem"
)

// Problem is the body of every error.
//
// @Description An error, as RFC 9457 describes it.
type Problem struct {
	Type   string `json:"type" example:"about:blank"`
	Title  string `json:"title" example:"Conflict"`
	Status int    `json:"status" example:"409"`
	// A stable name for the cause. More may be added.
	Code problem.Code `json:"code" swaggertype:"string" example:"joker_box_required"`
	// The cause, in words that can be shown to a player.
	Detail string `json:"detail" example:"Five 4s must go in Fours while it is open."`
	// The fields or cells at fault, at most 100.
	Errors []Fault `json:"errors,omitempty"`
	// With a spreadsheet that was read as far as its columns.
	Columns []ImportColumn `json:"columns,omitempty"`
	// With box_filled, box_out_of_order and joker_box_required: the legal boxes for those dice.
	// For a turn with no dice, each is valued as a scratch.
	Options []Option `json:"options,omitempty"`
	// With correction_conflict: the id of the later turn in the way.
	Turn int `json:"turn,omitzero" validate:"optional" example:"7"`
	// With a conflict over a client_id: the id of the game that has it.
	Game string `json:"game,omitempty" example:"g_7k2m9x4qw8ve"`
} // @name Problem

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

// NewFaults describes faults or warnings.
func NewFaults(faults []problem.Fault, in *language.Language) []Fault {
	return Each(faults, func(f problem.Fault) Fault {
		return Fault{in.Say(f.Message), orNull(f.Pointer), orNull(f.Sheet), orNull(f.Row), orNull(f.Column)}
	})
}
