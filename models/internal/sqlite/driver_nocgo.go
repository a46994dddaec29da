//go:build !cgo

package sqlite

import (
	"errors"

	"modernc.org/sqlite"
)

// With no C compiler, the driver is SQLite translated into Go.
const (
	driverName = "sqlite"
	// Times are compared as text, so both drivers must write them alike.
	driverSettings = "_time_format=sqlite"
)

func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff // the rest only refines it
	}
	return 0
}
