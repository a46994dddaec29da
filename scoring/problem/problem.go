// Package problem has dicepad's one error type, and the codes that tell its kinds apart.
package problem

import (
	"errors"

	"dicepad/scoring/locale"
)

// Code names a kind of error. Codes reach clients, so they never change.
type Code string

// What the rules refuse.
const (
	InvalidDice        Code = "invalid_dice"
	InvalidPoints      Code = "invalid_points"
	UnknownBox         Code = "unknown_box"
	GameOver           Code = "game_over"
	PlayerDone         Code = "player_done"
	RoundMismatch      Code = "round_mismatch"
	NotYourTurn        Code = "not_your_turn"
	BoxFilled          Code = "box_filled"
	BoxOutOfOrder      Code = "box_out_of_order"
	JokerBoxRequired   Code = "joker_box_required"
	CorrectionConflict Code = "correction_conflict"
	NoAdvice           Code = "no_advice"
)

// What else a request can be refused for.
const (
	Invalid          Code = "invalid_request"
	Malformed        Code = "malformed_request"
	TooLarge         Code = "too_large"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	Conflict         Code = "conflict"
	NameTaken        Code = "name_taken"
	UnknownPlayer    Code = "unknown_player"
	InvalidImport    Code = "invalid_import"
	VersionMismatch  Code = "version_mismatch"
	KeyReused        Code = "idempotency_key_reused"
	Unauthorized     Code = "unauthorized"
	Forbidden        Code = "forbidden"
	RateLimited      Code = "rate_limited"
)

// The server's own failures. A retry may get past the first.
const (
	Unavailable Code = "unavailable"
	Internal    Code = "internal"
)

// Error is a refusal or a failure, with a message that may be shown to a player.
type Error struct {
	Code    Code
	Message locale.Message
	// Pointer is the JSON pointer of the field at fault, if there is one.
	Pointer string
	// Faults are the places at fault in an imported file.
	Faults []Fault
	// Columns are those of a spreadsheet that was read that far.
	Columns []Column
	// Options are for scoring.LegalBoxes to read, since this package knows no rules.
	Options any
	// Turn is the id of the later turn in the way, with CorrectionConflict.
	Turn int
	// Game is the id of the game that has a client_id already.
	Game string
	// Cause is why the server failed, and is for the log alone.
	Cause error
}

// New returns an error that says the message with the id.
func (c Code) New(id string, values ...any) *Error { return c.With(locale.Say(id, values...)) }

// With returns an error that says the message.
func (c Code) With(message locale.Message) *Error { return &Error{Code: c, Message: message} }

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Cause.Error()
	}
	return e.Message.String()
}

func (e *Error) Unwrap() error { return e.Cause }

// At returns the error, blamed on the field at a JSON pointer. Any pointer that it had is taken to lie within that.
func (e Error) At(pointer string) *Error {
	e.Pointer = pointer + e.Pointer
	return &e
}

// Because returns the error with a cause.
func (e Error) Because(cause error) *Error {
	e.Cause = cause
	return &e
}

// At blames a refusal on a field, as Error.At does. Nil and the server's own failures pass unchanged.
func At(pointer string, err error) error {
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Cause == nil {
		return refusal.At(pointer)
	}
	return err
}

// CodeOf returns the code of an Error, and "" for nil or any other error.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}

// MessageOf returns what an error says. The words of a library's error stay as they are.
func MessageOf(err error) locale.Message {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Message
	}
	return locale.Say("verbatim", err.Error())
}

// Fault is something wrong or doubtful in an imported file.
type Fault struct {
	Cell
	Message locale.Message
}

// Cell is a place in an imported file. Any part may be unknown.
type Cell struct {
	Sheet   string
	Row     int    // as the spreadsheet numbers it
	Column  string // its header
	Pointer string // in a JSON file
}

// Fault describes a fault at the cell.
func (c Cell) Fault(message locale.Message) Fault { return Fault{c, message} }

// Column says how a column of a spreadsheet was read.
type Column struct {
	Sheet, Letter, Header, Role string
	// Question says why the role is in doubt, if it is. Answers are then the likeliest roles.
	Question locale.Message
	Answers  []string
}
