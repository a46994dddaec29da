package models

import (
	"cmp"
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
	//nolint:rowserrcheck,sqlclosecheck // scanGameRows does both
	rows, err := scanGameRows(tx.Statement.ConnPool.QueryContext(tx.Statement.Context, query, id, tx.household))
	if len(rows) == 0 {
		return row, cmp.Or(err, gorm.ErrRecordNotFound)
	}
	return rows[0], err
}

// asRemembered holds for a row that nobody has changed. Every change raises the version, though a rename or
// a merge only once it is settled. The id and the turns are compared too, in case a backup was restored.
const asRemembered = " AND id = ? AND version = ? AND turns = ? AND NOT EXISTS " +
	"(SELECT 1 FROM players WHERE household_id = games.household_id AND " + isUnsettled + ")"

// updateGameRow writes only the columns that differ, so it cannot blank
// one that the code did not set, and most turns rewrite no index.
func (tx *txn) updateGameRow(game *storedGame, after *gameRow) error {
	before := &game.row
	names, values := gameColumns.changes(before, after)
	statement := "UPDATE games SET " + strings.Join(names, " = ?, ") + " = ? WHERE seq = ?"
	values = append(values, before.Seq)
	if game.fromMemory {
		statement, values = statement+asRemembered, append(values, before.ID, before.Version, before.Turns)
	}
	updated, err := tx.changeOne(numbered(statement), values...)
	if err == nil && !updated {
		return errMustRead
	}
	return err
}

// numbered turns each ? into $1, $2 and so on.
func numbered(statement string) string {
	parts := strings.Split(statement, "?")
	for i := 1; i < len(parts); i++ {
		parts[i] = strconv.Itoa(i) + parts[i]
	}
	return strings.Join(parts, "$")
}

// insertReceipt reports false if the key has one already.
func (tx *txn) insertReceipt(row receiptRow) (bool, error) {
	const insert = `INSERT INTO receipts (household_id, key_hash, request_hash, game_id, turn_id, existed, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`
	return tx.changeOne(insert,
		row.HouseholdID, row.KeyHash, row.RequestHash, row.GameID, row.TurnID, row.Existed, row.CreatedAt)
}

// changeOne reports whether a statement changed its row.
func (tx *txn) changeOne(statement string, args ...any) (bool, error) {
	result, err := tx.Statement.ConnPool.ExecContext(tx.Statement.Context, statement, args...)
	if err != nil {
		return false, err
	}
	changed, err := result.RowsAffected()
	return changed == 1, err
}

func scanOne(db *gorm.DB, into []any, query string, args ...any) error {
	err := db.Statement.ConnPool.QueryRowContext(db.Statement.Context, query, args...).Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return gorm.ErrRecordNotFound
	}
	return err
}
