//go:build cgo

package sqlite

import (
	"errors"
	"slices"

	"github.com/mattn/go-sqlite3"
)

var errNoSQLite error

func isOutage(err error) bool {
	return hasCode(err,
		sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrBusy, sqlite3.ErrLocked, sqlite3.ErrReadonly,
		sqlite3.ErrCantOpen, sqlite3.ErrNomem, sqlite3.ErrCorrupt, sqlite3.ErrNotADB, sqlite3.ErrProtocol)
}

func isNotSQLite(err error) bool { return hasCode(err, sqlite3.ErrNotADB) }

func hasCode(err error, codes ...sqlite3.ErrNo) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return ok && slices.Contains(codes, failure.Code)
}
