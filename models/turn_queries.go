package models

import (
	"database/sql"
	"errors"
	"strings"

	"gorm.io/gorm"
)

// These are the five statements that every turn runs. They go through GORM as
// plain SQL, because building them from structs and scanning by reflection took
// longer than the database did. Every other query uses the builder.

var (
	keyColumns = columnsOf[keyRow]()
	selectKey  = "SELECT " + strings.Join(keyColumns, ", ") +
		", (SELECT time_zone FROM households WHERE id = household_id) FROM access_keys WHERE hash = ?"
)

// keyByHash also returns the time zone of the key's household.
func keyByHash(db *gorm.DB, hash []byte) (row keyRow, timeZone string, err error) {
	err = scanOne(db.Raw(selectKey, hash), append(keyColumns.targets(&row), &timeZone)...)
	return row, timeZone, err
}

var (
	gameColumns = columnsOf[gameRow]()
	selectGame  = "SELECT " + strings.Join(gameColumns, ", ") + " FROM games WHERE id = ? AND household_id = ?"
)

func (tx *txn) gameRowByID(id string, use intent) (row gameRow, err error) {
	query := selectGame
	if use == forWriting {
		query += tx.store.db.RowLock()
	}
	err = scanOne(tx.Raw(query, id, tx.household), gameColumns.targets(&row)...)
	return row, err
}

// seatsOf returns the seats of each game, in order.
func (tx *txn) seatsOf(games []int64) (map[int64][]seatRow, error) {
	rows, err := tx.Raw(`SELECT game_seq, seat, player_id, name, has_left, entry, boxes, yahtzee_bonus, total
		FROM seats JOIN players ON players.id = player_id WHERE game_seq IN ? ORDER BY game_seq, seat`, games).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	seats := make(map[int64][]seatRow, len(games))
	row := seatRow{HouseholdID: tx.household}
	for rows.Next() {
		err := rows.Scan(&row.GameSeq, &row.Seat, &row.PlayerID, &row.PlayerName, &row.HasLeft,
			(*string)(&row.Entry), &row.Boxes, &row.YahtzeeBonus, &row.Total)
		if err != nil {
			return nil, err
		}
		seats[row.GameSeq] = append(seats[row.GameSeq], row)
	}
	return seats, rows.Err()
}

// updateGameRow writes only the columns that differ, so it cannot blank
// one that the code did not set, and most turns rewrite no index.
func (tx *txn) updateGameRow(before, after *gameRow) error {
	names, values := gameColumns.changes(before, after)
	statement := "UPDATE games SET " + strings.Join(names, " = ?, ") + " = ? WHERE seq = ?"
	return tx.Exec(statement, append(values, before.Seq)...).Error
}

// insertReceipt reports false if the key has one already.
func (tx *txn) insertReceipt(row receiptRow) (bool, error) {
	insert := tx.Exec(`INSERT INTO receipts
		(household_id, key_hash, request_hash, game_id, turn_id, existed, created_at)
		VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		row.HouseholdID, row.KeyHash, row.RequestHash, row.GameID, row.TurnID, row.Existed, row.CreatedAt)
	return insert.RowsAffected == 1, insert.Error
}

func scanOne(query *gorm.DB, into ...any) error {
	if query.Error != nil {
		return query.Error
	}
	err := query.Row().Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return gorm.ErrRecordNotFound
	}
	return err
}
