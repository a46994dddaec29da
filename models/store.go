// Package models stores households, players and games. Each exported method is
// one transaction or query, and asks package scoring what a move leads to.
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
	// Location names the database for people: a full path.
	Location string
	// Created is true if opening the database made it.
	Created bool

	reads  *gorm.DB
	writer writer
	clock  func() time.Time
	log    *slog.Logger
	home   string

	listener   atomic.Pointer[func(Change)]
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

// Open opens the database at location, creating and migrating it as needed.
func Open(ctx context.Context, location string, clock func() time.Time, log *slog.Logger) (*Store, error) {
	store, err := openSQLite(ctx, location)
	if err != nil {
		return nil, err
	}
	chores, stop := context.WithCancel(context.WithoutCancel(ctx))
	store.clock, store.log, store.stopChores = clock, log, stop
	if err := store.findHome(ctx); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	store.chores.Go(func() { store.sweepReceipts(chores) })
	return store, nil
}

// Close finishes the writes that are waiting, and closes the database.
func (s *Store) Close() error {
	s.stopChores()
	s.chores.Wait()
	return errors.Join(closeDB(s.reads), s.writer.close())
}

// Ping reports whether the database can be read.
func (s *Store) Ping(ctx context.Context) error {
	if err := s.reads.WithContext(ctx).Take(&householdRow{}, "id = ?", s.home).Error; err != nil {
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
