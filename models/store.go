// Package models stores households, players and games. Each exported method is
// one transaction or query, and asks package scoring what a move leads to.
package models

import (
	"context"
	"database/sql"
	"errors"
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
	home   string
}

// A writer runs transactions that change the database. When write returns nil,
// the change is on disk. It takes no context: a client that hangs up must not
// interrupt a commit.
type writer interface {
	write(change func(*gorm.DB) error) error
	close() error
}

// Open opens the database at location, creating and migrating it as needed.
func Open(ctx context.Context, location string, clock func() time.Time) (*Store, error) {
	store, err := openSQLite(ctx, location)
	if err != nil {
		return nil, err
	}
	store.clock = clock
	if err := store.findHome(ctx); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

// Close finishes the writes that are waiting, and closes the database.
func (s *Store) Close() error {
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
}

// Home returns the scope of the household that every database starts with.
func (s *Store) Home() Scope { return Scope{s, s.home} }

// txn is a transaction on behalf of one household.
type txn struct {
	*gorm.DB
	household string
	now       time.Time
}

// own starts a query on the household's rows.
func (tx *txn) own() *gorm.DB { return tx.Where("household_id = ?", tx.household) }

func (s Scope) begin(db *gorm.DB) *txn {
	// SQLite compares times as text, so all of them have one zone and one precision.
	return &txn{DB: db, household: s.household, now: s.store.clock().UTC().Truncate(time.Second)}
}

// read runs query on one snapshot of the database.
func read[T any](ctx context.Context, s Scope, query func(*txn) (T, error)) (result T, err error) {
	err = s.store.reads.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		result, err = query(s.begin(db))
		return err
	}, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	return result, classify(err)
}

// write commits change whole or not at all.
func write[T any](s Scope, change func(*txn) (T, error)) (T, error) {
	var result, none T
	err := s.store.writer.write(func(db *gorm.DB) (err error) {
		result, err = change(s.begin(db))
		return err
	})
	if err != nil {
		return none, classify(err)
	}
	return result, nil
}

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
