package models

import (
	"cmp"
	"errors"
	"fmt"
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
	games, err := tx.gamesOf([]gameRow{row})
	if err != nil {
		return nil, err
	}
	return games[0], nil
}

func noSuchGame(id string) *Error {
	return notFound(say("game.not_found", id))
}

// gamesOf reads the seats of some games, and works out their cards.
func (tx *txn) gamesOf(rows []gameRow) ([]*storedGame, error) {
	seats, err := tx.seatsOf(seqsOf(rows))
	if err != nil {
		return nil, err
	}
	games := make([]*storedGame, len(rows))
	for i, row := range rows {
		rules, err := tx.ruleSet(row.Rules)
		if domain.CodeOf(err) == scoring.Invalid {
			return nil, damaged(row.ID, err)
		} else if err != nil {
			return nil, err
		}
		if games[i], err = row.game(rules.Rules, seats[row.Seq]); err != nil {
			return nil, damaged(row.ID, err)
		}
	}
	return games, nil
}

// findGameRows is Find without GORM's scanning, which is a tenth of the cost of a page of games.
func findGameRows(query *gorm.DB) (found []gameRow, err error) {
	rows, err := query.Table(gameRow{}.TableName()).Select(gameColumns.list()).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var row gameRow
	for targets := gameColumns.targets(&row); rows.Next(); found = append(found, row) {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
	}
	return found, rows.Err()
}

func seqsOf(rows []gameRow) []int64 {
	seqs := make([]int64, len(rows))
	for i := range rows {
		seqs[i] = rows[i].Seq
	}
	return seqs
}

// damaged does not wrap err, or a refusal inside would be taken for the client's fault.
func damaged(id string, err error) error {
	return fmt.Errorf("what is stored of %s is damaged: %s", id, err.Error())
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
