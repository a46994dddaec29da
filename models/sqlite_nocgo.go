//go:build !cgo

package models

import "errors"

var errNoSQLite = errors.New("this build has no SQLite: install a C compiler such as gcc, and build again with CGO_ENABLED=1")

func isSQLiteOutage(error) bool { return false }

func isNotSQLite(error) bool { return false }
