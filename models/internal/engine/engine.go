// Package engine says what dicepad needs of a database, and holds what its two
// engines, sqlite and postgres, have in common. None of the three knows a game.
package engine

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"
	"gorm.io/gorm/schema"

	"dicepad/scoring/problem"
)

// Engine is an open database. Its methods report a failure of the storage itself as an Outage.
type Engine interface {
	// Read lends a connection that is only for reading.
	Read(ctx context.Context, query func(*gorm.DB) error) error
	// Write runs change in a transaction, and returns nil once that is on disk.
	// Households take turns at it. It takes no context: a client that hangs up must not interrupt a commit.
	Write(household string, change func(*gorm.DB) error) error

	// Notify has the other servers on this database hear a notice, if the transaction commits.
	Notify(tx *gorm.DB, notice string) error
	// Listen passes their notices on until ctx ends. An empty one means that some may have been missed.
	Listen(ctx context.Context, log *slog.Logger, hear func(notice string))
	// TryLock keeps the other servers from taking a name, or returns no unlock if one has it.
	// A crash gives the lock up. It does not keep this server from taking the name twice.
	TryLock(ctx context.Context, name string) (unlock func(), err error)

	// Close finishes the writes that are waiting, and closes the database.
	Close() error
}

// Opened is an engine, and what was learnt in opening it.
type Opened struct {
	Engine
	// Location names the database for people: a full path, or a URL without its password.
	Location string
	// Created is true if opening the database made it.
	Created bool
	// OlderCopy is where a SQLite file was copied to, if opening it migrated it.
	OlderCopy string
}

// ErrInDoubt is among the causes of a write that may have been committed, with only the answer lost.
var ErrInDoubt = errors.New("the commit may have succeeded")

// Outage is the error for a failure of the storage itself, which a retry may get past.
func Outage(cause error) error { return problem.Unavailable.New("storage.unavailable").Because(cause) }

// Readers is the size of an engine's pool for reading.
const Readers = 8

// WhyEnded prefers the context's error to whatever the driver made of being interrupted.
func WhyEnded(ctx context.Context, err error) error {
	switch {
	case err == nil || ctx.Err() == nil:
		return err
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return Outage(ctx.Err())
	default:
		return ctx.Err()
	}
}

// OpenPool opens a pool of connections through GORM.
func OpenPool(dialector gorm.Dialector, connections int) (*gorm.DB, error) {
	db, err := gorm.Open(dialector, &gorm.Config{
		Logger:                 logger.Discard, // it would print names and key hashes
		SkipDefaultTransaction: true,           // every write is in one of ours
		// A gameRow is a row of games.
		NamingStrategy: schema.NamingStrategy{NameReplacer: strings.NewReplacer("Row", "")},
	})
	if err != nil {
		return nil, err
	}
	pool, err := db.DB()
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return db, nil
}

// Through returns a session that sends its statements to a connection or a transaction, in place of its pool.
func Through(ctx context.Context, db *gorm.DB, conn gorm.ConnPool) *gorm.DB {
	db = db.Session(&gorm.Session{NewDB: true, Context: ctx}) // with a context, it gets a Statement of its own
	db.Statement.ConnPool = conn
	return db
}

// ClosePool closes what OpenPool opened.
func ClosePool(db *gorm.DB) error {
	pool, err := db.DB()
	if err != nil {
		return err
	}
	return pool.Close()
}
