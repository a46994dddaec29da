package models

import (
	"cmp"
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
//
// A statement that fails spoils it, as in PostgreSQL: later ones find and change nothing, and it ends with that
// failure, whatever was made of the missing rows. So a statement that is given to run needs no check of its error.
type txn struct {
	*gorm.DB
	Scope
	now        time.Time
	writes     bool
	failure    error
	overwrites overwriting
	stored     []*storedGame
	changes    []Change
	houseRules map[string]domain.RuleSet // those read so far
	counts     map[string]int            // of next
	lockedRow  householdRow              // once the household is locked
}

func (s Scope) txnOn(db *gorm.DB) *txn {
	return &txn{
		DB: db.Session(&gorm.Session{NewDB: true}), Scope: s, now: storedTime(s.store.clock()),
		houseRules: map[string]domain.RuleSet{}, counts: map[string]int{},
	}
}

// spoil keeps every later statement from the database, even one that is built already.
// SQLite may have rolled back by itself, and would then commit each of them alone.
func (tx *txn) spoil(failure error) {
	tx.failure = cmp.Or(tx.failure, failure)
	tx.DryRun = tx.failure != nil
}

// outcome is what a transaction ends with.
func (tx *txn) outcome(refusal error) error { return cmp.Or(tx.failure, refusal) }

// run notes how a statement ended, and reports whether it found or changed a row.
func (tx *txn) run(statement *gorm.DB) bool {
	tx.spoil(statement.Error)
	return tx.failure == nil && statement.RowsAffected > 0
}

func find[Row any](tx *txn, query *gorm.DB) (rows []Row) {
	tx.run(query.Find(&rows))
	return rows
}

func take[Row any](tx *txn, query *gorm.DB) (row Row, found bool) {
	found = tx.run(query.Limit(1).Find(&row))
	return row, found
}

func (tx *txn) exists(query *gorm.DB) bool { return tx.run(query.Select("1").Limit(1).Find(new(int))) }

// own starts a query on the household's rows.
func (tx *txn) own() *gorm.DB { return tx.Where("household_id = ?", tx.household) }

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
func query[T any](ctx context.Context, s Scope, reads func(*txn) (T, error)) (result T, err error) {
	leave, err := s.AwaitShare(ctx, reading)
	if err != nil {
		return result, err
	}
	defer leave()
	err = s.store.query(ctx, func(db *gorm.DB) error {
		tx := s.txnOn(db)
		result, err = reads(tx)
		return tx.outcome(err)
	})
	return result, err
}

// list is query for a single statement.
func list[Row any](ctx context.Context, s Scope, rows func(*txn) *gorm.DB) ([]Row, error) {
	return query(ctx, s, func(tx *txn) ([]Row, error) { return find[Row](tx, rows(tx)), nil })
}

// read is query on one snapshot of the database.
func read[T any](ctx context.Context, s Scope, reads func(*txn) (T, error)) (T, error) {
	return query(ctx, s, func(tx *txn) (result T, err error) {
		err = tx.Transaction(func(db *gorm.DB) error {
			tx.DB = db
			result, err = reads(tx)
			return tx.outcome(err)
		}, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
		return result, err
	})
}

// write is commit for a change that has a result.
func write[T any](s Scope, change func(*txn) (T, error)) (none T, err error) {
	var result T
	err = s.commit(func(tx *txn) (err error) {
		result, err = change(tx)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

// commit stores a change whole or not at all, and then publishes what it announced.
func (s Scope) commit(change func(*txn) error) error {
	var tx *txn
	err := s.store.db.Write(s.household, func(db *gorm.DB) error {
		tx = s.txnOn(db)
		tx.writes = true
		err := tx.lockHousehold()
		if err == nil {
			err = change(tx)
		}
		if err == nil {
			tx.tellOtherServers()
		}
		return tx.outcome(err)
	})
	if errors.Is(err, engine.ErrInDoubt) && tx != nil && len(tx.changes) > 0 {
		s.store.publish(Change{Household: s.household})
	}
	if err != nil {
		return s.store.withAdvice(err)
	}
	for _, game := range tx.stored {
		s.store.remember(game)
	}
	for _, change := range tx.changes {
		s.store.publish(change)
	}
	return nil
}

// rowsPerBatch keeps each commit of a long job short, so that turns go on being scored between them.
const rowsPerBatch = 100

// longJob is work that takes many short steps. Once one fails or ctx ends, the rest are passed over.
type longJob struct {
	ctx   context.Context
	scope Scope
	err   error
}

func (j *longJob) do(step func() error) {
	if j.err = cmp.Or(j.err, j.ctx.Err()); j.err == nil {
		j.err = step()
	}
}

func (j *longJob) commit(change func(*txn) error) {
	j.do(func() error { return j.scope.commit(change) })
}

// repeat commits one batch after another, for as long as there may be more.
func (j *longJob) repeat(batch func(*txn) (more bool)) {
	for more := true; more && j.err == nil; {
		j.commit(func(tx *txn) error {
			more = batch(tx)
			return nil
		})
	}
}

// withAdvice adds what to do to an outage that no retry will get past.
func (s *Store) withAdvice(err error) error {
	if s.file != nil && problem.CodeOf(err) == problem.Unavailable {
		return engine.Outage(s.file.explain(err))
	}
	return err
}

// selecting is Select for a list of columns or expressions, which spares GORM looking for a field of that name.
func selecting(list string) clause.Select {
	return clause.Select{Columns: []clause.Column{{Name: list, Raw: true}}}
}
