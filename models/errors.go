package models

import (
	"errors"
	"fmt"

	"gorm.io/gorm"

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
)

// Error is a failure whose Detail may be shown to a player.
type Error struct {
	Code   scoring.Code
	Detail string
	// Pointer is the JSON pointer of the field at fault, if there is one.
	Pointer string
	// Faults are the places at fault in an imported file.
	Faults []Fault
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

func refuse(code scoring.Code, format string, args ...any) *Error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// HasCode reports whether err is an Error with the code.
func HasCode(err error, code scoring.Code) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Code == code
}

// InField blames a refusal on the field at a JSON pointer. Other errors pass unchanged.
func InField(pointer string, err error) error {
	if refusal, ok := errors.AsType[*scoring.Refusal](err); ok {
		return &Error{Code: refusal.Code, Detail: refusal.Detail, Pointer: pointer}
	}
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Cause == nil {
		return &Error{Code: refusal.Code, Detail: refusal.Detail, Pointer: pointer + refusal.Pointer}
	}
	return err
}

func unavailable(cause error) *Error {
	return &Error{Code: Unavailable, Detail: "The score book is full, busy or out of reach. Try again shortly.", Cause: cause}
}

// classify marks the failures of the storage itself, which a retry may get past.
func classify(err error) error {
	if isSQLiteOutage(err) || isPostgresOutage(err) {
		return unavailable(err)
	}
	return err
}

// orRefusal turns a missing row into a refusal.
func orRefusal(err error, missing *Error) error {
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return missing
	}
	return err
}
