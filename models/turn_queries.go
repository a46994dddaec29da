package models

import (
	"database/sql"
	"errors"
	"strconv"
	"strings"

	"gorm.io/gorm"
)

// These are the statements that a turn runs. They go straight to GORM's connection, because
// building them and scanning by its reflection took longer than the database did. Both
// databases read $1, $2 and so on. Every other query uses the builder.

var (
	keyColumns = columnsOf[keyRow]()
	selectKey  = "SELECT " + keyColumns.list() +
		", (SELECT time_zone FROM households WHERE id = household_id) FROM access_keys WHERE hash = $1"
)

func keyByHash(db *gorm.DB, hash []byte) (Key, error) {
	var row keyRow
	var timeZone string
	err := scanOne(db, append(keyColumns.targets(&row), &timeZone), selectKey, hash)
	key := row.key()
	key.household, key.timeZone = row.HouseholdID, timeZone
	return key, err
}

const fromGames = " FROM games WHERE id = $1 AND household_id = $2"

var (
	gameColumns = columnsOf[gameRow]()
	selectGame  = "SELECT " + gameColumns.list() + fromGames
)

func (tx *txn) gameRowByID(id string, use intent) (row gameRow, err error) {
	query := selectGame
	if use == forWriting {
		query += tx.store.db.RowLock()
	}
	err = scanOne(tx.DB, gameColumns.targets(&row), query, id, tx.household)
	return row, err
}

// progress is how far a game has come, and whether its version may lag behind a change to its players.
type progress struct {
	version   int
	turns     string
	unsettled bool
}

func (tx *txn) lockProgress(id string) (p progress, err error) {
	const query = "SELECT version, turns, EXISTS (SELECT 1 FROM players WHERE household_id = games.household_id AND " +
		isUnsettled + ")" + fromGames
	err = scanOne(tx.DB, []any{&p.version, &p.turns, &p.unsettled}, query+tx.store.db.RowLock(), id, tx.household)
	return p, err
}

// updateGameRow writes only the columns that differ, so it cannot blank
// one that the code did not set, and most turns rewrite no index.
func (tx *txn) updateGameRow(before, after *gameRow) error {
	names, values := gameColumns.changes(before, after)
	for i := range names {
		names[i] += " = $" + strconv.Itoa(i+1)
	}
	statement := "UPDATE games SET " + strings.Join(names, ", ") + " WHERE seq = $" + strconv.Itoa(len(names)+1)
	_, err := tx.Statement.ConnPool.ExecContext(tx.Statement.Context, statement, append(values, before.Seq)...)
	return err
}

// insertReceipt reports false if the key has one already.
func (tx *txn) insertReceipt(row receiptRow) (bool, error) {
	const insert = `INSERT INTO receipts (household_id, key_hash, request_hash, game_id, turn_id, existed, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`
	result, err := tx.Statement.ConnPool.ExecContext(tx.Statement.Context, insert,
		row.HouseholdID, row.KeyHash, row.RequestHash, row.GameID, row.TurnID, row.Existed, row.CreatedAt)
	if err != nil {
		return false, err
	}
	inserted, err := result.RowsAffected()
	return inserted == 1, err
}

func scanOne(db *gorm.DB, into []any, query string, args ...any) error {
	err := db.Statement.ConnPool.QueryRowContext(db.Statement.Context, query, args...).Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return gorm.ErrRecordNotFound
	}
	return err
}
