// Package domain holds what dicepad stores and refuses, as plain values: games,
// names, days, the contents of a file, and errors. It knows no database, so that
// the readers of files can share it with package models.
package domain

import (
	"errors"
	"fmt"

	"dicepad/scoring"
)

// The reasons for a refusal that are not rules of the game.
const (
	Unauthorized    scoring.Code = "unauthorized"
	NameTaken       scoring.Code = "name_taken"
	InvalidImport   scoring.Code = "invalid_import"
	TooLarge        scoring.Code = "too_large"
	UnknownPlayer   scoring.Code = "unknown_player"
	VersionMismatch scoring.Code = "version_mismatch"
	KeyReused       scoring.Code = "idempotency_key_reused"
	Unavailable     scoring.Code = "unavailable"
	Internal        scoring.Code = "internal"
)

// Error is a failure whose Detail may be shown to a player.
type Error struct {
	Code scoring.Code
	// Detail is Message in English.
	Detail  string
	Message scoring.Message
	// Pointer is the JSON pointer of the field at fault, if there is one.
	Pointer string
	// Faults are the places at fault in an imported file.
	Faults []Fault
	// Options and Turn are those of a scoring.Refusal.
	Options []scoring.Option
	Turn    int
	// GameID names the game that has a client_id already.
	GameID string
	// Cause is for the log alone.
	Cause error
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Cause.Error()
	}
	return e.Detail
}

func (e *Error) Unwrap() error { return e.Cause }

// HasCode reports whether err is an Error with the code.
func HasCode(err error, code scoring.Code) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Code == code
}

// Refuse returns an Error that says the message.
func Refuse(code scoring.Code, message scoring.Message) *Error {
	return &Error{Code: code, Detail: message.String(), Message: message}
}

// Invalid refuses a bad field or parameter.
func Invalid(message scoring.Message) *Error { return Refuse(scoring.Invalid, message) }

// Outage is the Error for a failure that a retry may get past.
func Outage(message scoring.Message, cause error) *Error {
	outage := Refuse(Unavailable, message)
	outage.Cause = cause
	return outage
}

// AsError finds an Error or a scoring.Refusal in err, and returns either as an Error.
func AsError(err error) (*Error, bool) {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure, true
	}
	if refusal, ok := errors.AsType[*scoring.Refusal](err); ok {
		return &Error{
			Code: refusal.Code, Detail: refusal.Detail, Message: refusal.Message,
			Pointer: refusal.Field, Options: refusal.Options, Turn: refusal.Turn,
		}, true
	}
	return nil, false
}

// MessageOf returns what an error says. Words that have no id, such as a library's, stay as they are.
func MessageOf(err error) scoring.Message {
	if failure, ok := AsError(err); ok {
		return behind(failure.Detail, failure.Message)
	}
	return verbatim(err.Error())
}

// behind returns the message that a Detail was made from, unless a program has written a Detail of its own.
func behind(detail string, message scoring.Message) scoring.Message {
	if message.ID == "" || message.String() != detail {
		return verbatim(detail)
	}
	return message
}

// CodeOf returns the code of an Error or a scoring.Refusal, and "" for any other error.
func CodeOf(err error) scoring.Code {
	if failure, ok := AsError(err); ok {
		return failure.Code
	}
	return ""
}

func verbatim(text string) scoring.Message { return say("verbatim", text) }

// InField blames a refusal on the field at a JSON pointer. Other errors pass unchanged.
func InField(pointer string, err error) error {
	refusal, ok := AsError(err)
	if !ok || refusal.Cause != nil {
		return err
	}
	blamed := *refusal
	blamed.Pointer, blamed.Faults = pointer+refusal.Pointer, nil
	return &blamed
}

// InTurn blames a refusal on one of the turns of a whole game.
func InTurn(place int, err error) error {
	refusal, ok := AsError(err)
	if !ok || refusal.Cause != nil {
		return err
	}
	blamed := *refusal
	blamed.Pointer = fmt.Sprint("/turns/", place)
	return &blamed
}
