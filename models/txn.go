package models

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/models/domain"
	"dicepad/models/internal/engine"
	"dicepad/scoring/problem"
)

// txn is a transaction on behalf of one household.
type txn struct {
	*gorm.DB
	Scope
	now        time.Time
	overwrites overwriting
	stored     []*storedGame
	changes    []Change
	houseRules map[string]domain.RuleSet // those read so far

	// Set once the household is locked.
	lockedRow *householdRow
	counts    map[string]int
}

// own starts a query on the household's rows.
func (tx *txn) own() *gorm.DB { return tx.Where("household_id = ?", tx.household) }

func (s Scope) txnOn(db *gorm.DB) *txn {
	return &txn{DB: db, Scope: s, now: storedTime(s.store.clock())}
}

// storedTime gives all times one zone and one precision, because SQLite compares them as text.
func storedTime(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

func nullIfZero(moment time.Time) sql.NullTime {
	return sql.NullTime{Time: storedTime(moment), Valid: !moment.IsZero()}
}

// noLaterThanNow reads a time from a client, whose clock may be wrong. That must never cost a turn.
func (tx *txn) noLaterThanNow(moment time.Time) time.Time {
	if !moment.After(time.Time{}) || moment.After(tx.now) {
		return tx.now
	}
	return storedTime(moment)
}

// query is for the short reads that come before any household is known.
func (s *Store) query(ctx context.Context, reads func(*gorm.DB) error) error {
	return s.withAdvice(s.db.Read(ctx, reads))
}

// query runs reads that need no common snapshot.
func (s Scope) query(ctx context.Context, reads func(*txn) error) error {
	leave, err := s.AwaitShare(ctx, reading)
	if err != nil {
		return err
	}
	defer leave()
	return s.store.query(ctx, func(db *gorm.DB) error { return reads(s.txnOn(db)) })
}

// read runs query on one snapshot of the database.
func read[T any](ctx context.Context, s Scope, query func(*txn) (T, error)) (result T, err error) {
	err = s.query(ctx, func(tx *txn) error {
		return tx.Transaction(func(db *gorm.DB) error {
			tx.DB = db
			result, err = query(tx)
			return err
		}, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	})
	return result, err
}

// write stores a change whole or not at all, and then publishes what it announced.
func write[T any](s Scope, change func(*txn) (T, error)) (T, error) {
	var result, none T
	tx := &txn{}
	err := s.store.db.Write(s.household, func(db *gorm.DB) (err error) {
		tx = s.txnOn(db)
		if err := tx.lockHousehold(); err != nil {
			return err
		}
		if result, err = change(tx); err != nil {
			return err
		}
		return s.store.tellOtherServers(tx)
	})
	if errors.Is(err, engine.ErrInDoubt) && len(tx.changes) > 0 {
		s.store.publish(Change{Household: s.household})
	}
	if err != nil {
		return none, s.store.withAdvice(err)
	}
	for _, game := range tx.stored {
		s.store.remember(game)
	}
	for _, change := range tx.changes {
		s.store.publish(change)
	}
	return result, nil
}

// commit is write for a change that has no result.
func (s Scope) commit(change func(*txn) error) error {
	_, err := write(s, func(tx *txn) (struct{}, error) { return struct{}{}, change(tx) })
	return err
}

// rowsPerBatch keeps each commit of a long job short, so that turns go on being scored between them.
const rowsPerBatch = 100

// inBatches commits a statement again and again, until it touches no row.
func (s Scope) inBatches(ctx context.Context, statement func(*txn) *gorm.DB) error {
	for ctx.Err() == nil {
		rows, err := write(s, func(tx *txn) (int64, error) {
			result := statement(tx)
			return result.RowsAffected, result.Error
		})
		if err != nil || rows == 0 {
			return err
		}
	}
	return ctx.Err()
}

// withAdvice adds what to do to an outage that no retry will get past.
func (s *Store) withAdvice(err error) error {
	if s.file != nil && problem.CodeOf(err) == problem.Unavailable {
		return engine.Outage(s.file.explain(err))
	}
	return err
}

// orRefusal turns a missing row into a refusal.
func orRefusal(err error, missing *problem.Error) error {
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return missing
	}
	return err
}

// selecting is Select for a list of columns or expressions, which spares GORM looking for a field of that name.
func selecting(list string) clause.Select {
	return clause.Select{Columns: []clause.Column{{Name: list, Raw: true}}}
}
