// Package postgres is the engine for a database that several servers can share.
// Writes run side by side, and take turns by locking rows.
package postgres

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"

	"dicepad/models/internal/engine"
	"dicepad/models/internal/fair"
)

const (
	// Writes have a pool of their own, so that those waiting for a lock cannot starve reads.
	writers        = 8
	connectTimeout = 5 * time.Second
	// transactionTimeout ends a transaction on a connection that went silent.
	transactionTimeout = 30 * time.Second
	// migrationLock is an advisory lock's number: "dicepad" in ASCII.
	migrationLock int64 = 0x64696365706164
)

type database struct {
	config        *pgx.ConnConfig
	reads, writes *gorm.DB
	locks         locks
	writing       *fair.Gate
	server        string // tells this server's notices from the others'

	committed   chan struct{} // has room for one signal
	sender      sync.WaitGroup
	stopSending context.CancelFunc
}

// IsURL reports whether a location names a PostgreSQL database.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Open connects to a database, and migrates it as needed.
func Open(ctx context.Context, location string, options engine.Options) (*engine.Opened, error) {
	config, name, err := parseURL(location)
	if err != nil {
		return nil, err
	}
	db := &database{config: config, writing: fair.NewGate(writers, writers/2), server: rand.Text()}
	if db.writes, err = connect(config, name, writers); err != nil {
		return nil, err
	}
	format, err := db.prepare(ctx, options, name)
	if err == nil {
		db.reads, err = connect(config, name, engine.Readers)
	}
	if err != nil {
		return nil, errors.Join(err, engine.ClosePool(db.writes))
	}
	open, stop := context.WithCancel(context.Background())
	db.committed, db.stopSending = make(chan struct{}, 1), stop
	db.sender.Go(func() { db.keepSending(open) })
	return &engine.Opened{Engine: db, Location: name, Created: format == 0}, nil
}

// parseURL also returns a name for the database that holds no password.
func parseURL(location string) (config *pgx.ConnConfig, name string, err error) {
	config, err = pgx.ParseConfig(location)
	// pgx's error quotes the URL, and cannot always find the password in a broken
	// one. A stray / or & moves part of the password into the database's name.
	if err != nil || strings.ContainsAny(config.Database, "@=") {
		return nil, "", errors.New("the PostgreSQL URL cannot be read: " +
			"check its parameters, and percent-encode its password")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	setPathAfterConnecting(config)
	host := net.JoinHostPort(config.Host, fmt.Sprint(config.Port))
	return config, fmt.Sprintf("postgres://%s@%s/%s", config.User, host, config.Database), nil
}

// setPathAfterConnecting takes search_path out of the parameters of a connection, where PgBouncer refuses it.
func setPathAfterConnecting(config *pgx.ConnConfig) {
	path, given := config.RuntimeParams["search_path"]
	if !given {
		return
	}
	delete(config.RuntimeParams, "search_path")
	config.AfterConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		const set = "SELECT set_config('search_path', $1, false)"
		return conn.ExecParams(ctx, set, [][]byte{[]byte(path)}, nil, nil, nil).Read().Err
	}
}

func connect(config *pgx.ConnConfig, name string, connections int) (*gorm.DB, error) {
	pool := stdlib.OpenDB(*config)
	db, err := engine.OpenPool(postgres.New(postgres.Config{Conn: pool}), connections)
	if err != nil {
		// pgx writes a line for each address and TLS mode that it tried.
		lines := strings.Split(err.Error(), "\n")
		last := strings.TrimSpace(lines[len(lines)-1])
		return nil, errors.Join(fmt.Errorf("cannot reach %s: %s", name, last), pool.Close())
	}
	return db, nil
}

// prepare identifies and migrates the database under a lock, since other servers may be starting too.
func (d *database) prepare(ctx context.Context, options engine.Options, name string) (format int64, err error) {
	holder, err := pgx.ConnectConfig(ctx, d.config)
	if err == nil {
		defer holder.Close(ctx) // which also gives the lock up
		over := engine.TellOfWaiting(options.Log, name)
		_, err = holder.Exec(ctx, "SELECT pg_advisory_lock($1)", migrationLock)
		over()
	}
	if err != nil {
		return 0, fmt.Errorf("cannot lock %s: %w", name, err)
	}
	if err := checkSchema(ctx, holder, name); err != nil {
		return 0, err
	}
	if format, err = options.FormatOf(d.writes, name); err != nil {
		return 0, err
	}
	// Or the migration of a killed server would run to its end, and hold the next one up.
	// The pool has only this connection yet. PostgreSQL before 14 lacks the setting, and goes without.
	d.writes.Exec("SET client_connection_check_interval = '250ms'")
	return format, options.Migrate(ctx, d.writes, goose.DialectPostgres, name)
}

func checkSchema(ctx context.Context, conn *pgx.Conn, name string) error {
	var missing bool
	var path string
	err := conn.QueryRow(ctx, "SELECT current_schema() IS NULL, current_setting('search_path')").Scan(&missing, &path)
	if err == nil && missing {
		return fmt.Errorf("%s has no schema %s that this user may use: make it with CREATE SCHEMA", name, path)
	}
	return err
}

func (d *database) Read(ctx context.Context, query func(*gorm.DB) error) error {
	ctx, cancel := context.WithTimeout(ctx, transactionTimeout)
	defer cancel()
	return markOutage(engine.WhyEnded(ctx, query(d.reads.WithContext(ctx))))
}

func (d *database) Write(household string, change func(*gorm.DB) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), transactionTimeout)
	defer cancel()
	leave, err := d.writing.Enter(ctx, household)
	if err != nil {
		return engine.Outage(err)
	}
	defer leave()
	// Whatever the database's default: a write that has waited for a lock must then see what its holder wrote.
	level := &sql.TxOptions{Isolation: sql.LevelReadCommitted}
	err = engine.WhyEnded(ctx, d.writes.WithContext(ctx).Transaction(change, level))
	select {
	case d.committed <- struct{}{}:
	default:
	}
	if isOutage(err) {
		return engine.Outage(errors.Join(err, engine.ErrInDoubt))
	}
	return err
}

func (d *database) Close() error {
	d.stopSending()
	d.sender.Wait()
	d.locks.mu.Lock()
	defer d.locks.mu.Unlock()
	d.locks.giveUp()
	return errors.Join(engine.ClosePool(d.reads), engine.ClosePool(d.writes))
}
