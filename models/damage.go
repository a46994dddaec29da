package models

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"gorm.io/gorm"

	"dicepad/scoring/problem"
)

// A game is damaged if its rows do not make a legal game. It must not take the others with it, so lists, figures
// and exports leave it out and name it. Once it is deleted it counts as gone, though its rows stay.

var errDamaged = errors.New("damaged")

// damaged says why a game or a rule set cannot be read, and is nil for no cause.
// It does not wrap the cause, or a refusal inside would be taken for the client's fault.
func damaged(id string, cause error) error {
	if cause == nil {
		return nil
	}
	why := fmt.Errorf("what is stored of %s is %w: %s", id, errDamaged, cause.Error())
	return problem.Internal.New("storage.damaged", id).Because(why)
}

func (s Scope) passOver(damage error) {
	s.store.log.Error("something damaged was left out", "household", s.household, "cause", damage)
}

// damagedGames is the error for a database that has some.
type damagedGames struct {
	all    []string // each with its household
	atHome []string
}

func (games damagedGames) Error() string {
	const named = 10
	names := strings.Join(games.all[:min(len(games.all), named)], ", ")
	if len(games.all) > named {
		names += fmt.Sprint(", ", len(games.all)-named, " more")
	}
	return "the database has damaged games, to be deleted by their owner or restored from an earlier backup: " + names
}

// inspectGames works out every game of a copy. It passes one of an older format, which it cannot read.
func inspectGames(db *gorm.DB) error {
	if format, err := forCommands().FormatOf(db, "the copy"); err != nil || format != currentFormat {
		return err
	}
	var found damagedGames
	tx := Scope{store: newStore(time.Now, slog.New(slog.DiscardHandler))}.txnOn(db)
	for _, household := range find[householdRow](tx, tx.Select("id, home").Where("NOT erasing")) {
		tx.household = household.ID
		clear(tx.houseRules)
		for games := (walk{}); !games.done; {
			_, ids := tx.soundGamesOf(games.next(tx, columnsOfAGame, rowsPerBatch))
			for _, id := range ids {
				found.all = append(found.all, id+" of "+household.ID)
			}
			if household.Home {
				found.atHome = append(found.atHome, ids...)
			}
		}
	}
	if len(found.all) > 0 {
		return tx.outcome(found)
	}
	return tx.failure
}

// findEvenDamaged is find, except that a row which cannot be read is marked, and does not fail the others.
// Without room for the rows that are expected, GORM would make room for 20.
func findEvenDamaged[Row any](tx *txn, query *gorm.DB, expected int, mark func(row *Row, why error)) []Row {
	query, found := query.Session(&gorm.Session{}), make([]Row, 0, expected)
	failure := query.Find(&found).Error
	if failure == nil {
		return found
	}
	rows, err := query.Rows() // to find out which row it was
	if err != nil {
		tx.spoil(failure)
		return nil
	}
	defer rows.Close()
	for found = nil; rows.Next(); {
		var row Row
		if err := query.ScanRows(rows, &row); err != nil {
			mark(&row, err)
			failure = nil
		}
		found = append(found, row)
	}
	tx.spoil(cmp.Or(failure, rows.Err())) // if no row is to blame, it may have ended the transaction
	return found
}
