package models

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"dicepad/scoring"
)

// A column that is added here must also be read in gameRowByID.
type gameRow struct {
	Seq         int64 `gorm:"primaryKey"`
	ID          string
	HouseholdID string
	Name        string
	Rules       string
	Joker       scoring.Joker
	TurnOrder   scoring.TurnOrder
	Abandoned   bool
	Status      scoring.Status
	Version     int
	PlayedOn    Day
	CreatedAt   time.Time
	UpdatedAt   time.Time `gorm:"autoUpdateTime:false"`
	FinishedAt  sql.NullTime
	LastTurnID  int
	Turns       string
	ImportID    string
}

func (gameRow) TableName() string { return "games" }

type intent bool

const (
	forReading intent = false
	forWriting intent = true
)

// liveGame reads a game, and treats a deleted one as missing.
func (tx *txn) liveGame(id string, use intent) (*Game, error) {
	game, err := tx.anyGame(id, use)
	if err == nil && game.Deleted {
		return nil, noSuchGame(id)
	}
	return game, err
}

func (tx *txn) anyGame(id string, use intent) (*Game, error) {
	if !IsID(id) {
		return nil, noSuchGame(id)
	}
	row, err := tx.gameRowByID(id, use)
	if err != nil {
		return nil, orRefusal(err, noSuchGame(id))
	}
	games, err := tx.gamesOf([]gameRow{row})
	if err != nil {
		return nil, err
	}
	return games[0], nil
}

// gamesOf reads the seats of some games, and works out their cards.
func (tx *txn) gamesOf(rows []gameRow) ([]*Game, error) {
	seats, err := tx.seatsOf(seqsOf(rows))
	if err != nil {
		return nil, err
	}
	games := make([]*Game, len(rows))
	for i, row := range rows {
		if games[i], err = row.game(seats[row.Seq]); err != nil {
			return nil, damaged(row.ID, err)
		}
	}
	return games, nil
}

func seqsOf(rows []gameRow) []int64 {
	seqs := make([]int64, len(rows))
	for i := range rows {
		seqs[i] = rows[i].Seq
	}
	return seqs
}

// damaged does not wrap err, or a refusal inside would be taken for the client's fault.
func damaged(gameID string, err error) error {
	return fmt.Errorf("stored game %s is damaged: %s", gameID, err.Error())
}

func (row gameRow) game(seats []seatRow) (*Game, error) {
	rules, err := scoring.ParseRules(row.Rules)
	if err != nil {
		return nil, err
	}
	table := scoring.Game{Rules: rules, Joker: row.Joker, Order: row.TurnOrder, Abandoned: row.Abandoned}
	table.Seats = make([]scoring.Seat, len(seats))
	for i, seat := range seats {
		if table.Seats[i], err = seat.seat(rules, row.Joker); err != nil {
			return nil, err
		}
	}
	turns, err := decodeTurns(row.Turns, table.Seats)
	if err != nil {
		return nil, err
	}
	if table, err = table.Replay(turns); err != nil {
		return nil, err
	}
	return &Game{
		Game: table, ID: row.ID, Name: row.Name, Version: row.Version, PlayedOn: row.PlayedOn,
		CreatedAt: row.CreatedAt.UTC(), UpdatedAt: row.UpdatedAt.UTC(), FinishedAt: row.FinishedAt.Time.UTC(),
		Deleted: row.Status == StatusDeleted, lastTurnID: row.LastTurnID, stored: row, storedSeats: seats,
	}, nil
}

// row is the inverse of gameRow.game, and with seatRows the one place where stored values are derived.
func (g *Game) row() gameRow {
	row := g.stored
	row.ID, row.Name, row.Version, row.PlayedOn = g.ID, g.Name, g.Version, g.PlayedOn
	row.Rules, row.Joker, row.TurnOrder, row.Abandoned = g.Rules.ID, g.Joker, g.Order, g.Abandoned
	row.CreatedAt, row.UpdatedAt = g.CreatedAt, g.UpdatedAt
	row.FinishedAt = sql.NullTime{Time: g.FinishedAt, Valid: !g.FinishedAt.IsZero()}
	row.Status, row.LastTurnID, row.Turns = g.Status(), g.lastTurnID, encodeTurns(g.Game)
	return row
}

// noteFinish keeps FinishedAt in step with the cards.
func (g *Game) noteFinish(now time.Time) {
	if g.Game.Status() != scoring.Finished {
		g.FinishedAt = time.Time{}
	} else if g.FinishedAt.IsZero() {
		g.FinishedAt = now
	}
}

// insertGame stores a new game. The household must be locked.
func (tx *txn) insertGame(game *Game) error {
	if err := tx.makeRoom(gameRow{}, tx.caps.games, "games"); err != nil {
		return err
	}
	game.ID, game.Version, game.UpdatedAt = newID("g"), 1, tx.now
	game.CreatedAt, game.FinishedAt = storedTime(cmp.Or(game.CreatedAt, tx.now)), storedTime(game.FinishedAt)
	game.noteFinish(tx.now)
	game.stored = game.row()
	game.stored.HouseholdID, game.stored.ImportID = tx.household, tx.importID
	if err := tx.Create(&game.stored).Error; err != nil {
		return err
	}
	game.storedSeats = game.seatRows()
	return tx.Create(&game.storedSeats).Error
}

// saveGame stores what has changed and raises the version. If nothing has, it writes nothing.
func (tx *txn) saveGame(game *Game) error {
	game.noteFinish(tx.now)
	row, seats := game.row(), game.seatRows()
	redetailed, reseated := row.details() != game.stored.details(), !slices.Equal(seats, game.storedSeats)
	if !redetailed && !reseated && row.Turns == game.stored.Turns {
		return nil
	}

	game.Version, game.UpdatedAt = game.Version+1, tx.now
	row.Version, row.UpdatedAt = game.Version, game.UpdatedAt
	var err error
	if redetailed {
		err = tx.Select("*").Omit("seq", "id").Updates(&row).Error // without Select, GORM would skip the zero values
	} else {
		err = tx.updateProgress(row)
	}
	if err != nil {
		return err
	}
	if reseated {
		if err := tx.Delete(&seatRow{}, "game_seq = ?", row.Seq).Error; err != nil {
			return err
		}
		if err := tx.Create(&seats).Error; err != nil {
			return err
		}
	}
	game.stored, game.storedSeats = row, seats
	tx.announce(game)
	return nil
}

// details is the row without what an ordinary turn changes. Times are left out because == cannot compare them.
func (row gameRow) details() gameRow {
	row.Turns, row.LastTurnID, row.Version = "", 0, 0
	row.CreatedAt, row.UpdatedAt, row.FinishedAt.Time = time.Time{}, time.Time{}, time.Time{}
	return row
}
