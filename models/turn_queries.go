package models

import (
	"context"
	"database/sql"
	"errors"

	"gorm.io/gorm"
)

// These are the five statements that every turn runs. They go through GORM as
// plain SQL, because building them from structs and scanning by reflection took
// longer than the database did. Every other query uses the builder.

func keyByHash(db *gorm.DB, hash []byte) (row keyRow, err error) {
	err = scanOne(db.Raw("SELECT seq, id, household_id, role, game_id, label FROM access_keys WHERE hash = ?", hash),
		&row.Seq, &row.ID, &row.HouseholdID, (*string)(&row.Role), &row.GameID, &row.Label)
	return row, err
}

func (tx *txn) gameRowByID(id string, use intent) (row gameRow, err error) {
	query := `SELECT seq, name, rules, joker, turn_order, abandoned, status, version, played_on, created_at, updated_at,
		finished_at, last_turn_id, import_id, turns FROM games WHERE id = ? AND household_id = ?`
	if use == forWriting && tx.Name() == "postgres" { // SQLite's one writer needs no row lock
		query += " FOR UPDATE"
	}
	row.ID, row.HouseholdID = id, tx.household
	err = scanOne(tx.Raw(query, id, tx.household),
		&row.Seq, &row.Name, &row.Rules, (*string)(&row.Joker), (*string)(&row.TurnOrder), &row.Abandoned, (*string)(&row.Status), &row.Version,
		(*string)(&row.PlayedOn), &row.CreatedAt, &row.UpdatedAt, &row.FinishedAt, &row.LastTurnID, &row.ImportID, &row.Turns)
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
		err := rows.Scan(&row.GameSeq, &row.Seat, &row.PlayerID, &row.PlayerName, &row.HasLeft, (*string)(&row.Entry), &row.Boxes, &row.YahtzeeBonus, &row.Total)
		if err != nil {
			return nil, err
		}
		seats[row.GameSeq] = append(seats[row.GameSeq], row)
	}
	return seats, rows.Err()
}

// updateProgress stores a game's turns and version. It names no indexed column, so SQLite rewrites no index.
func (tx *txn) updateProgress(row gameRow) error {
	return tx.Exec("UPDATE games SET turns = ?, last_turn_id = ?, version = ?, updated_at = ? WHERE seq = ?",
		row.Turns, row.LastTurnID, row.Version, row.UpdatedAt, row.Seq).Error
}

// insertReceipt reports false if the key has one already.
func (tx *txn) insertReceipt(row receiptRow) (bool, error) {
	insert := tx.Exec(`INSERT INTO receipts (household_id, key_hash, request_hash, game_id, turn_id, created_at)
		VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`, row.HouseholdID, row.KeyHash, row.RequestHash, row.GameID, row.TurnID, row.CreatedAt)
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

// preparedWrites prepares each statement once for all the writes of a shared commit.
// The driver's own cache keeps only reads while foreign keys are on.
type preparedWrites struct {
	gorm.ConnPool
	statements map[string]*sql.Stmt
}

func (p preparedWrites) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if p.statements[query] == nil {
		statement, err := p.PrepareContext(ctx, query) //nolint:sqlclosecheck // close does
		if err != nil {
			return nil, err
		}
		p.statements[query] = statement
	}
	return p.statements[query].ExecContext(ctx, args...)
}

func (p preparedWrites) close() {
	for _, statement := range p.statements {
		_ = statement.Close() // it only repeats the error of the statement's last use
	}
}
