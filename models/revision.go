package models

import (
	"context"
	"errors"
	"strconv"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// Action is a kind of write that takes a result away, and so first keeps the game as it was.
type Action string

// The actions. They are stored, and reach clients.
const (
	Undo           Action = "undo"
	Correction     Action = "correction"
	SeatRemoved    Action = "seat_removed"
	SeatHandedOver Action = "seat_handed_over"
	Replacement    Action = "replacement"
	Restoration    Action = "restore"
)

// overwriting is how a change tells changeGame to keep a revision.
type overwriting struct {
	action Action
	turn   int // the id of the turn concerned, if one is
}

// Revision is a game as it was before some action.
type Revision struct {
	Version        int
	At             time.Time
	Action         Action
	ByKey, ByLabel string // both empty if no key was used
	Turn           *scoring.Turn
	Seats          []scoring.Seat
}

// revisionsKept is how many of a game's newest are kept, besides the first in which it was finished.
const revisionsKept = 100

func (tx *txn) keepRevision(before *storedGame) error {
	seq := before.row.Seq
	err := tx.Create(&revisionRow{
		GameSeq: seq, Version: before.Version, At: tx.now,
		Action: tx.overwrites.action, TurnID: tx.overwrites.turn, ByKey: tx.key.ID, ByLabel: tx.key.Label,
		Finished: before.cardsAreFull(), Game: snapshotOf(before),
	}).Error
	if err != nil {
		return err
	}
	newest := tx.revisionsOf(seq).Select("version").Order("version DESC").Limit(revisionsKept)
	firstFinished := tx.revisionsOf(seq).Select("COALESCE(MIN(version), 0)").Where("finished")
	return tx.revisionsOf(seq).Where("version NOT IN (?) AND version <> (?)", newest, firstFinished).
		Delete(&revisionRow{}).Error
}

func (tx *txn) revisionsOf(game int64) *gorm.DB {
	return tx.Model(&revisionRow{}).Where("game_seq = ?", game)
}

// eachRevision goes through a game's revisions, newest first, until visit returns false. It passes damaged ones over.
func (tx *txn) eachRevision(game *storedGame, visit func(revisionRow, *storedGame) bool) error {
	var rows []revisionRow
	if err := tx.revisionsOf(game.row.Seq).Order("version DESC").Find(&rows).Error; err != nil {
		return err
	}
	for _, row := range rows {
		if was, err := row.game(game); err != nil {
			tx.passOver(err)
		} else if !visit(row, was) {
			break
		}
	}
	return nil
}

// Revisions lists a game's revisions, newest first.
func (s Scope) Revisions(ctx context.Context, gameID string) ([]Revision, error) {
	return read(ctx, s, func(tx *txn) (revisions []Revision, err error) {
		game, err := tx.liveGame(gameID, forReading)
		if err != nil {
			return nil, err
		}
		err = tx.eachRevision(game, func(row revisionRow, was *storedGame) bool {
			revision := Revision{row.Version, row.At.UTC(), row.Action, row.ByKey, row.ByLabel, nil, was.Seats}
			if place, err := was.Turn(row.TurnID); err == nil {
				revision.Turn = new(was.Turns[place])
			}
			revisions = append(revisions, revision)
			return true
		})
		return revisions, err
	})
}

// RestoreRevision puts a game back as it was at a version, but for its rematch and its client_id.
func (s Scope) RestoreRevision(gameID string, version int) (*Receipt, error) {
	return s.changeGameAndPlayers(gameID, func(tx *txn, game *storedGame) error {
		if game.isPast() && tx.key.isGuest() {
			return problem.Forbidden.New("access.role", Owner, tx.key.Role)
		}
		var row revisionRow
		if err := tx.revisionsOf(game.row.Seq).Take(&row, "version = ?", version).Error; err != nil {
			return orRefusal(err, problem.NotFound.New("revision.not_found", strconv.Itoa(version)))
		}
		if err := tx.bringUpToDate(&row.Game, game); err != nil {
			return err
		}
		was, err := row.game(game)
		if err != nil {
			return err
		}
		game.Table, game.seatedAs = was.Table, was.seatedAs
		game.Name, game.Note, game.PlayedOn = was.Name, was.Note, was.PlayedOn
		game.StartedAt, game.FinishedAt = was.StartedAt, was.FinishedAt
		tx.overwrites = overwriting{action: Restoration}
		return tx.restoreRules(game)
	})
}

// bringUpToDate gives a snapshot's seats to whoever their players are now. One who was deleted is made again.
func (tx *txn) bringUpToDate(was *snapshot, game *storedGame) error {
	names := map[string]string{} // by the id of each who is seated so far
	for i := range was.Seats {
		seat := &was.Seats[i]
		player, err := tx.findPlayer(seat.Player)
		if errors.Is(err, gorm.ErrRecordNotFound) {
			player, err = tx.findOrAddPlayer(seat.Name)
			seat.Player = player.ID
		}
		if err != nil {
			return err
		}
		if other, twice := names[player.ID]; twice {
			return problem.Conflict.New("revision.seated_twice", other, seat.Name)
		}
		if _, seated := game.SeatOf(player.ID); !seated && tx.key.GameID != "" {
			return problem.Forbidden.New("access.revision_seats", seat.Name)
		}
		names[player.ID], seat.Name, seat.Heir = seat.Name, player.Name, ""
		if player.ID != seat.Player {
			seat.Heir = player.ID
		}
	}
	return nil
}

// restoreRules makes a past game's house rules again, if they have been deleted since the game had them.
func (tx *txn) restoreRules(game *storedGame) error {
	set, err := tx.ruleSet(game.Rules.ID)
	if problem.CodeOf(err) == problem.Invalid {
		tx.announceAll()
		set, err = tx.addRules(domain.RuleSet{Rules: game.Rules})
	}
	game.Rules = set.Rules
	return err
}
