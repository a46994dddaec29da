package postgres

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"dicepad/models/internal/engine"
)

var (
	// A lost connection, a standby, a deadlock, no resources, a lock timeout, a shutdown, an I/O error.
	outageClasses   = []string{"08", "25006", "40", "53", "55P03", "57", "58"}
	lostConnections = []error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, pgconn.ErrConnClosed}
)

func isOutage(err error) bool {
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting {
		return true
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		inClass := func(class string) bool { return strings.HasPrefix(failure.Code, class) }
		return slices.ContainsFunc(outageClasses, inClass)
	}
	if _, network := errors.AsType[net.Error](err); network {
		return true
	}
	return slices.ContainsFunc(lostConnections, func(lost error) bool { return errors.Is(err, lost) })
}

func markOutage(err error) error {
	if isOutage(err) {
		return engine.Outage(err)
	}
	return err
}
