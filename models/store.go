// Package models stores households, players and games. Each exported method owns
// its transactions, and asks package scoring what a move leads to. Only the long
// jobs, such as an import, take more than one.
package models

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// Store is an open database.
type Store struct {
	// Location names the database for people: a full path, or a URL without its password.
	Location string
	// Created is true if opening the database made it.
	Created bool

	reads       *gorm.DB
	readTimeout time.Duration // 0 for none
	writer      writer
	relay       *relay // only on PostgreSQL
	clock       func() time.Time
	log         *slog.Logger
	home        string

	listener   atomic.Pointer[func(Change)]
	longReads  chan struct{} // a slot for each that is running
	importing  sync.Map      // the ids of the households with an import under way
	chores     sync.WaitGroup
	stopChores context.CancelFunc
}

// A writer runs transactions that change the database. When write returns nil,
// the change is on disk. It takes no context: a client that hangs up must not
// interrupt a commit.
type writer interface {
	write(change func(*gorm.DB) error) error
	close() error
}

// Open opens a SQLite file or a PostgreSQL URL, creating and migrating the
// database as needed. It starts the chores that run until Close.
func Open(ctx context.Context, location string, clock func() time.Time, log *slog.Logger) (*Store, error) {
	store, err := open(ctx, location, clock, migrateOlder)
	if err != nil {
		return nil, err
	}
	chores, stop := context.WithCancel(context.WithoutCancel(ctx))
	store.log, store.stopChores = log, stop
	store.chores.Go(func() { store.tidyHourly(chores) })
	if store.relay != nil {
		store.chores.Go(func() { store.followOtherServers(chores) })
	}
	return store, nil
}

func open(ctx context.Context, location string, clock func() time.Time, existing upgrade) (*Store, error) {
	connect := openSQLite
	if IsPostgres(location) {
		connect = openPostgres
	}
	store, err := connect(ctx, location, existing)
	if err != nil {
		return nil, err
	}
	store.clock, store.stopChores, store.longReads = clock, func() {}, make(chan struct{}, maxLongReads)
	if err := store.findHome(ctx); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

func (s *Store) tidyHourly(ctx context.Context) {
	hourly := time.NewTicker(time.Hour)
	defer hourly.Stop()
	for {
		if err := errors.Join(s.forgetOldReceipts(ctx), s.finishErasures(ctx)); err != nil && ctx.Err() == nil {
			s.log.Error("tidying the database failed", "cause", err)
		}
		select {
		case <-hourly.C:
		case <-ctx.Done():
			return
		}
	}
}

// Close finishes the writes that are waiting, and closes the database.
func (s *Store) Close() error {
	s.stopChores()
	s.chores.Wait()
	return errors.Join(closeDB(s.reads), s.writer.close())
}

// Now reads the store's clock.
func (s *Store) Now() time.Time { return s.clock() }

// pingTimeout gives a health probe its answer before it gives up itself.
const pingTimeout = 3 * time.Second

// Ping reports whether the database can be read.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	if err := s.query(ctx, func(db *gorm.DB) error { return db.Take(&householdRow{}, "id = ?", s.home).Error }); err != nil {
		return unavailable(err)
	}
	return nil
}

// Scope is one household's part of a Store. Nothing that belongs to another
// household can be reached through it.
type Scope struct {
	store     *Store
	household string
	attempt   Attempt
}

// HouseholdID says whose scope it is.
func (s Scope) HouseholdID() string { return s.household }

// Home returns the scope of the household that every database starts with.
func (s *Store) Home() Scope { return Scope{store: s, household: s.home} }

func openGORM(dialector gorm.Dialector) (*gorm.DB, error) {
	return gorm.Open(dialector, &gorm.Config{
		Logger:                 logger.Discard, // it would print names and key hashes
		SkipDefaultTransaction: true,           // every write is in one of ours
	})
}

func closeDB(db *gorm.DB) error {
	pool, err := db.DB()
	if err != nil {
		return err
	}
	return pool.Close()
}
