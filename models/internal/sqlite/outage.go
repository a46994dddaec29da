package sqlite

import (
	"errors"

	"dicepad/models/internal/engine"
)

// SQLite's result codes for a failure of the storage itself.
const (
	busy         = 5
	locked       = 6
	noMemory     = 7
	readOnly     = 8
	ioError      = 10
	corrupt      = 11
	full         = 13
	cannotOpen   = 14
	protocol     = 15
	notADatabase = 26
)

func isOutage(err error) bool {
	switch resultCode(err) {
	case busy, locked, noMemory, readOnly, ioError, corrupt, full, cannotOpen, protocol, notADatabase:
		return true
	default:
		return false
	}
}

// errUnsound marks a file that SQLite can read, but that fails its check.
var errUnsound = errors.New("failed its check")

// IsMalformed reports whether an error says that a file is no whole database, so that only a restore will help.
func IsMalformed(err error) bool {
	code := resultCode(err)
	return code == corrupt || code == notADatabase || errors.Is(err, engine.ErrNotOurs) || errors.Is(err, errUnsound)
}
