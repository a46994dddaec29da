package models

import (
	"context"
	"database/sql"
	"time"

	"gorm.io/gorm"
)

// txn is a transaction on behalf of one household.
type txn struct {
	*gorm.DB
	household string
	now       time.Time
	changes   []Change
}

// own starts a query on the household's rows.
func (tx *txn) own() *gorm.DB { return tx.Where("household_id = ?", tx.household) }

func (s Scope) begin(db *gorm.DB) *txn {
	return &txn{DB: db, household: s.household, now: storedTime(s.store.clock())}
}

// storedTime gives all times one zone and one precision, because SQLite compares them as text.
func storedTime(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

// read runs query on one snapshot of the database.
func read[T any](ctx context.Context, s Scope, query func(*txn) (T, error)) (result T, err error) {
	err = s.store.reads.WithContext(ctx).Transaction(func(db *gorm.DB) error {
		result, err = query(s.begin(db))
		return err
	}, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	return result, classify(err)
}

// write commits change whole or not at all, and then publishes what it announced.
func write[T any](s Scope, change func(*txn) (T, error)) (T, error) {
	var result, none T
	var tx *txn
	err := s.store.writer.write(func(db *gorm.DB) (err error) {
		tx = s.begin(db)
		result, err = change(tx)
		return err
	})
	if err != nil {
		return none, classify(err)
	}
	for _, change := range tx.changes {
		s.store.publish(change)
	}
	return result, nil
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
