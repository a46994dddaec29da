//go:build !cgo

package sqlite

import "errors"

var errNoSQLite = errors.New("this build has no SQLite: " +
	"install a C compiler such as gcc, and build again with CGO_ENABLED=1")

func isOutage(error) bool { return false }

func isNotSQLite(error) bool { return false }
