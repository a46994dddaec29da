package models

import (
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

// damage says why a game or a rule set cannot be read.
// It does not wrap its cause, or a refusal inside would be taken for the client's fault.
type damage struct{ id, cause string }

func (d *damage) Error() string {
	return fmt.Sprintf("what is stored of %s is damaged: %s", d.id, d.cause)
}

// damaged returns nil for no cause.
func damaged(id string, cause error) error {
	if cause == nil {
		return nil
	}
	return problem.Internal.New("storage.damaged", id).Because(&damage{id, cause.Error()})
}

func isDamage(err error) bool {
	_, is := errors.AsType[*damage](err)
	return is
}

func (s Scope) passOver(damage error) {
	s.store.log.Error("something damaged was left out", "household", s.household, "cause", damage)
}

// damagedGames is the error for a database that has some.
type damagedGames []damagedGame

type damagedGame struct{ household, id string }

func (games damagedGames) Error() string {
	const named = 10
	var names []string
	for _, game := range games[:min(len(games), named)] {
		names = append(names, game.id+" of "+game.household)
	}
	if len(games) > named {
		names = append(names, fmt.Sprint(len(games)-named, " more"))
	}
	return "the database has damaged games, to be deleted by their owner or restored from an earlier backup: " +
		strings.Join(names, ", ")
}

func (games damagedGames) of(household string) (ids []string) {
	for _, game := range games {
		if game.household == household {
			ids = append(ids, game.id)
		}
	}
	return ids
}

// inspectGames works out every game of a copy. It passes one of an older format, which it cannot read.
func inspectGames(db *gorm.DB) error {
	if format, err := forCommands().FormatOf(db, "the copy"); err != nil || format != currentFormat {
		return err
	}
	var found damagedGames
	tx := Scope{store: newStore(time.Now, slog.New(slog.DiscardHandler))}.txnOn(db)
	for _, tx.household = range find[string](tx, tx.Model(&householdRow{}).Select("id").Where("NOT erasing")) {
		for games := (walk{}); !games.done; {
			_, ids := tx.soundGamesOf(games.next(tx, columnsOfAGame, rowsPerBatch))
			for _, id := range ids {
				found = append(found, damagedGame{tx.household, id})
			}
		}
	}
	if len(found) > 0 {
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
		}
		found = append(found, row)
	}
	tx.spoil(rows.Err())
	return found
}
