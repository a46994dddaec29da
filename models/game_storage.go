package models

import (
	"cmp"
	"database/sql"
	"errors"
	"slices"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// A write to a game has three steps: lockGame, the change itself, and saveGame.

type intent bool

const (
	forReading intent = false
	forWriting intent = true
)

// lockGame reads a game that is about to be changed, if it is at the version that the client expects.
func (tx *txn) lockGame(id string) (*storedGame, error) {
	game, err := tx.liveGame(id, forWriting)
	if err != nil {
		return nil, err
	}
	return game, tx.attempt.checkVersion(game.Version)
}

// lockGameAndPlayers is lockGame for a change that may make players.
func (tx *txn) lockGameAndPlayers(id string) (*storedGame, error) {
	if _, err := tx.lockHousehold(); err != nil {
		return nil, err
	}
	return tx.lockGame(id)
}

// liveGame reads a game, and treats a deleted one as missing.
func (tx *txn) liveGame(id string, use intent) (*storedGame, error) {
	game, err := tx.anyGame(id, use)
	if err == nil && game.Deleted {
		return nil, noSuchGame(id)
	}
	return game, err
}

func (tx *txn) anyGame(id string, use intent) (*storedGame, error) {
	if !domain.IsID(id) {
		return nil, noSuchGame(id)
	}
	row, err := tx.gameRowByID(id, use)
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return nil, noSuchGame(id)
	} else if err != nil {
		return nil, err
	}
	seats, err := tx.seatsOf([]int64{row.Seq})
	if err != nil {
		return nil, err
	}
	game, err := tx.gameOf(row, seats[row.Seq])
	if isDamage(err) && row.Status == domain.StatusDeleted {
		return nil, noSuchGame(id)
	}
	return game, err
}

func noSuchGame(id string) *Error {
	return notFound(say("game.not_found", id))
}

// soundGamesOf reads the seats of some games, and works out their cards. Of a damaged game it returns the id.
func (tx *txn) soundGamesOf(rows []gameRow) (games []*storedGame, damagedIDs []string, err error) {
	seats, err := tx.seatsOf(seqsOf(rows))
	if err != nil {
		return nil, nil, err
	}
	for _, row := range rows {
		switch game, err := tx.gameOf(row, seats[row.Seq]); {
		case err == nil:
			games = append(games, game)
		case !isDamage(err):
			return nil, nil, err
		case row.Status != domain.StatusDeleted:
			tx.passOver(err)
			damagedIDs = append(damagedIDs, row.ID)
		}
	}
	return games, damagedIDs, nil
}

func (tx *txn) gameOf(row gameRow, seats []seatRow) (*storedGame, error) {
	rules, err := tx.ruleSet(row.Rules)
	if err != nil && !isDamage(err) && domain.CodeOf(err) != scoring.Invalid {
		return nil, err
	}
	var game *storedGame
	if err = cmp.Or(row.unreadable, err); err == nil {
		game, err = row.game(rules.Rules, seats)
	}
	if err != nil {
		return nil, damaged(row.ID, err)
	}
	return game, nil
}

// findGameRows is Find without GORM's scanning, which is a tenth of the cost of a page of games.
func findGameRows(query *gorm.DB) ([]gameRow, error) {
	return scanGameRows(query.Table(gameRow{}.TableName()).Select(gameColumns.list()).Rows())
}

func scanGameRows(rows *sql.Rows, err error) (found []gameRow, _ error) {
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var row gameRow
	for targets := gameColumns.targets(&row); rows.Next(); found = append(found, row) {
		if row.unreadable = rows.Scan(targets...); row.unreadable != nil {
			scanEach(rows, targets) // a list still needs its place
		}
	}
	return found, rows.Err()
}

// scanEach reads those columns of a row that can be read.
func scanEach(rows *sql.Rows, targets []any) {
	for i, target := range targets {
		only := slices.Repeat([]any{new(any)}, len(targets))
		only[i] = target
		_ = rows.Scan(only...)
	}
}

func seqsOf(rows []gameRow) []int64 {
	seqs := make([]int64, len(rows))
	for i := range rows {
		seqs[i] = rows[i].Seq
	}
	return seqs
}

// createGame stores a new game with its idempotency key. The household must be locked.
func (tx *txn) createGame(game *storedGame) (*Receipt, error) {
	if err := tx.insertGame(game); err != nil {
		return nil, err
	}
	tx.announce(&game.Game)
	return tx.useKey(game.Receipt())
}

// answerWith is createGame for a game that turns out to be there already.
func (tx *txn) answerWith(game *storedGame) (*Receipt, error) {
	return tx.useKey(&Receipt{Game: &game.Game, Turn: game.LastTurnID, Existed: true})
}

func (tx *txn) insertGame(game *storedGame) error {
	if err := tx.checkRulesExist(game.Rules); err != nil {
		return err
	}
	if err := tx.makeRoom(tx.caps.games); err != nil {
		return err
	}
	game.ID, game.Version = domain.NewID("g"), 1
	game.CreatedAt = storedTime(cmp.Or(game.CreatedAt, tx.now))
	game.StartedAt = tx.noLaterThanNow(cmp.Or(game.StartedAt, game.CreatedAt))
	game.UpdatedAt = tx.now
	game.FinishedAt = storedTime(game.FinishedAt)
	game.noteFinish(tx.now)

	game.row.HouseholdID, game.row.ImportID = tx.household, tx.importID
	game.row = game.nextRow()
	if err := tx.Create(&game.row).Error; err != nil {
		return err
	}
	return tx.Create(game.nextSeats()).Error
}

// saveGame stores what has changed, with the idempotency key.
func (tx *txn) saveGame(game *storedGame) (*Game, error) {
	if err := tx.storeChanges(game); err != nil {
		return nil, err
	}
	_, err := tx.useKey(game.Receipt())
	return &game.Game, err
}

// storeChanges raises the version and tells the streams, unless nothing has changed.
func (tx *txn) storeChanges(game *storedGame) error {
	game.noteFinish(tx.now)
	row, seats := game.nextRow(), game.nextSeats()
	reseated := !slices.Equal(seats, game.seats)
	if row.Turns == game.row.Turns && !reseated { // which spares a turn the comparison of every column
		if changed, _ := gameColumns.changes(&game.row, &row); len(changed) == 0 {
			return nil
		}
	}

	game.Version, game.UpdatedAt = game.Version+1, tx.now
	row.Version, row.UpdatedAt = game.Version, game.UpdatedAt
	if err := tx.updateGameRow(game, &row); err != nil {
		return err
	}
	game.row, game.seats = row, seats
	tx.announce(&game.Game)
	tx.saved = append(tx.saved, *game)
	if !reseated {
		return nil
	}
	return tx.replaceSeats(row.Seq, seats)
}

func (tx *txn) replaceSeats(game int64, seats []seatRow) error {
	if err := tx.Delete(&seatRow{}, "game_seq = ?", game).Error; err != nil {
		return err
	}
	return tx.Create(seats).Error
}
