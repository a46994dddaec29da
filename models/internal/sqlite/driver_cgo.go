//go:build cgo

package sqlite

import (
	"errors"

	"github.com/mattn/go-sqlite3"
)

// With a C compiler, the driver is SQLite itself, which is the quicker.
const (
	driverName = "sqlite3"
	// database/sql lends a connection to one goroutine at a time, so SQLite need not lock it too.
	driverSettings = "_stmt_cache_size=64&_mutex=no"
)

func resultCode(err error) int {
	failure, _ := errors.AsType[sqlite3.Error](err)
	return int(failure.Code)
}
