package models

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

const (
	// Reads and writes each have a pool of this size, so that writes waiting for a lock cannot starve reads.
	postgresConnections    = 8
	postgresConnectTimeout = 5 * time.Second
	// postgresTimeout ends a transaction on a connection that went silent.
	postgresTimeout = 30 * time.Second
	// migrationLock is an advisory lock's number: "dicepad" in ASCII.
	migrationLock = 0x64696365706164
)

// IsPostgres reports whether a location is a PostgreSQL URL, and not a SQLite file.
func IsPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

func openPostgres(ctx context.Context, location string, existing upgrade) (*Store, error) {
	config, err := pgx.ParseConfig(location)
	// pgx's error quotes the URL, and cannot always find the password in a broken
	// one. A stray / or & moves part of the password into the database's name.
	if err != nil || strings.ContainsAny(config.Database, "@=") {
		return nil, errors.New("the PostgreSQL URL cannot be read: check its parameters, and percent-encode its password")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresConnectTimeout
	}
	name := fmt.Sprintf("postgres://%s@%s/%s", config.User, net.JoinHostPort(config.Host, fmt.Sprint(config.Port)), config.Database)

	writes, err := connectPostgres(config, name)
	if err != nil {
		return nil, err
	}
	format, err := preparePostgres(ctx, config, writes, name, existing)
	if err != nil {
		return nil, errors.Join(err, closeDB(writes))
	}
	reads, err := connectPostgres(config, name)
	if err != nil {
		return nil, errors.Join(err, closeDB(writes))
	}
	return &Store{
		Location: name, Created: format == 0, reads: reads, readTimeout: postgresTimeout,
		writer: &pooledWrites{db: writes, waiting: make(chan struct{}, maxWaitingWrites)},
		relay:  &relay{config: config, server: newID("s")},
	}, nil
}

func connectPostgres(config *pgx.ConnConfig, name string) (*gorm.DB, error) {
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	db, err := openGORM(postgres.New(postgres.Config{Conn: pool}))
	if err != nil {
		// pgx writes a line for each address and TLS mode that it tried.
		lines := strings.Split(err.Error(), "\n")
		return nil, errors.Join(fmt.Errorf("cannot reach %s: %s", name, strings.TrimSpace(lines[len(lines)-1])), pool.Close())
	}
	return db, nil
}

// preparePostgres identifies and migrates the database under a lock, since other servers may be starting too.
func preparePostgres(ctx context.Context, config *pgx.ConnConfig, db *gorm.DB, name string, existing upgrade) (int64, error) {
	holder, err := pgx.ConnectConfig(ctx, config)
	if err == nil {
		defer holder.Close(ctx) // which also gives the lock up
		_, err = holder.Exec(ctx, "SELECT pg_advisory_lock($1)", migrationLock)
	}
	if err != nil {
		return 0, fmt.Errorf("cannot lock %s: %w", name, err)
	}
	format, err := formatOf(db, name)
	if err != nil {
		return 0, err
	}
	if err := existing.allows(format, name); err != nil {
		return 0, err
	}
	return format, migrate(ctx, db, name)
}

// tryAdvisoryLock holds a lock on a connection of its own. It returns busy if someone else has it.
func tryAdvisoryLock(ctx context.Context, config *pgx.ConnConfig, name string, busy error) (release func(), err error) {
	holder, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	release = func() {
		// Closing alone would give the lock up too, but only some time after it returns.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), postgresConnectTimeout)
		defer cancel()
		_, _ = holder.Exec(ctx, "SELECT pg_advisory_unlock_all()")
		_ = holder.Close(ctx)
	}
	var locked bool
	if err := holder.QueryRow(ctx, "SELECT pg_try_advisory_lock(hashtextextended($1, 0))", name).Scan(&locked); err != nil || !locked {
		release()
		return nil, cmp.Or(err, busy)
	}
	return release, nil
}

// pooledWrites is PostgreSQL's writer. Writes run side by side, and take turns by locking rows.
type pooledWrites struct {
	db      *gorm.DB
	waiting chan struct{}
}

func (w *pooledWrites) write(change func(*gorm.DB) error) error {
	select {
	case w.waiting <- struct{}{}:
		defer func() { <-w.waiting }()
	default:
		return errOverloaded
	}
	ctx, cancel := context.WithTimeout(context.Background(), postgresTimeout)
	defer cancel()
	return whyEnded(ctx, w.db.WithContext(ctx).Transaction(change))
}

func (w *pooledWrites) close() error { return closeDB(w.db) }

func isPostgresOutage(err error) bool {
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting {
		return true
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		// A lost connection, a standby, a deadlock, no resources, a lock timeout, a shutdown, an I/O error.
		return slices.ContainsFunc([]string{"08", "25006", "40", "53", "55P03", "57", "58"},
			func(class string) bool { return strings.HasPrefix(failure.Code, class) })
	}
	_, network := errors.AsType[net.Error](err)
	return network || slices.ContainsFunc([]error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, pgconn.ErrConnClosed},
		func(lost error) bool { return errors.Is(err, lost) })
}
