package models

import (
	"cmp"
	"context"
	"reflect"
	"slices"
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
	ByKey, ByLabel string         // both empty if no key was used
	Turn           *scoring.Turn  `gorm:"-"`
	Seats          []scoring.Seat `gorm:"-"`
}

// revisionsKept is how many of a game's newest are kept, besides the first in which it was finished.
const revisionsKept = 100

func (tx *txn) keepRevision(before *storedGame) {
	seq := before.row.Seq
	tx.run(tx.Create(&revisionRow{
		Revision: Revision{
			Version: before.Version, At: tx.now, Action: tx.overwrites.action, ByKey: tx.key.ID, ByLabel: tx.key.Label,
		},
		GameSeq: seq, TurnID: tx.overwrites.turn, Finished: before.cardsAreFull(), Game: snapshotOf(before),
	}))
	newest := tx.revisionsOf(seq).Select("version").Order("version DESC").Limit(revisionsKept)
	firstFinished := tx.revisionsOf(seq).Select("COALESCE(MIN(version), 0)").Where("finished")
	tx.run(tx.revisionsOf(seq).Delete(&revisionRow{}, "version NOT IN (?) AND version <> (?)", newest, firstFinished))
}

func (tx *txn) revisionsOf(game int64) *gorm.DB {
	return tx.Model(&revisionRow{}).Where("game_seq = ?", game)
}

// revisionsPerRead keeps each read short, even of the largest games.
const revisionsPerRead = 5

// eachRevision goes through those of a game's revisions that are older than a version, newest first,
// until visit returns false. It passes damaged ones over.
func (s Scope) eachRevision(
	ctx context.Context, game *storedGame, before int, visit func(revisionRow, *storedGame) bool,
) error {
	for {
		rows, err := list[revisionRow](ctx, s, func(tx *txn) *gorm.DB {
			older := tx.revisionsOf(game.row.Seq).Where("version < ?", before)
			return older.Order("version DESC").Limit(revisionsPerRead)
		})
		if err != nil || len(rows) == 0 {
			return err
		}
		for _, row := range rows {
			if was, err := row.Game.game(game); err != nil {
				s.passOver(err)
			} else if !visit(row, was) {
				return nil
			}
			before = row.Version
		}
	}
}

// Revisions lists up to so many of a game's revisions that are older than a version, newest first.
func (s Scope) Revisions(ctx context.Context, gameID string, before, limit int) (revisions []Revision, err error) {
	game, err := read(ctx, s, func(tx *txn) (*storedGame, error) { return tx.liveGame(gameID) })
	if err != nil {
		return nil, err
	}
	err = s.eachRevision(ctx, game, before, func(row revisionRow, was *storedGame) bool {
		row.At, row.Seats = row.At.UTC(), was.Seats
		if place, err := was.Turn(row.TurnID); err == nil {
			row.Turn = new(was.Turns[place])
		}
		revisions = append(revisions, row.Revision)
		return len(revisions) < limit
	})
	return revisions, err
}

// RestoreRevision puts a game back as it was at a version, but for its rematch and its client_id.
func (s Scope) RestoreRevision(gameID string, version int) (*Receipt, error) {
	return s.locked().changeGame(gameID, func(tx *txn, game *storedGame) error {
		if game.isPast() && tx.key.isBelowOwner() {
			return problem.Forbidden.New("access.role", Owner, tx.key.Role)
		}
		row, found := take[revisionRow](tx, tx.revisionsOf(game.row.Seq).Where("version = ?", version))
		if !found {
			return problem.NotFound.New("revision.not_found", strconv.Itoa(version))
		}
		if err := tx.bringUpToDate(&row.Game, game); err != nil {
			return err
		}
		was, err := row.Game.game(game)
		if err != nil {
			return err
		}
		if tx.key.GameID != "" && changesHands(game.Turns, was.Turns) {
			return problem.Forbidden.New("access.hand_over")
		}
		game.Table, game.origins = was.Table, was.origins
		game.Name, game.Note, game.Tag, game.PlayedOn = was.Name, was.Note, was.Tag, was.PlayedOn
		game.StartedAt, game.FinishedAt = was.StartedAt, was.FinishedAt
		tx.overwrites = overwriting{action: Restoration}
		return tx.restoreRules(game)
	})
}

// changesHands reports whether some turn is another player's in the one list than in the other.
func changesHands(turns, others []scoring.Turn) bool {
	players := map[int]string{}
	for _, turn := range turns {
		players[turn.ID] = turn.Player
	}
	return slices.ContainsFunc(others, func(turn scoring.Turn) bool {
		return cmp.Or(players[turn.ID], turn.Player) != turn.Player
	})
}

// bringUpToDate gives a snapshot's seats to whoever their players are now. One who was deleted is made again.
func (tx *txn) bringUpToDate(was *snapshot, game *storedGame) error {
	names := map[string]string{} // by the id of each who is seated so far
	for i := range was.Seats {
		seat := &was.Seats[i]
		player, err := tx.findPlayer(seat.PlayerID)
		if err != nil {
			player, err = tx.findOrAddPlayer(seat.PlayerName)
			seat.PlayerID = player.ID
		}
		if err != nil {
			return err
		}
		if other, twice := names[player.ID]; twice {
			return problem.Conflict.New("revision.seated_twice", other, seat.PlayerName)
		}
		if _, seated := game.SeatOf(player.ID); !seated && tx.key.GameID != "" {
			return problem.Forbidden.New("access.revision_seats", seat.PlayerName)
		}
		names[player.ID] = seat.PlayerName
		seat.PlayerName, seat.Colour, seat.HeirID = player.Name, player.Colour, ""
		if player.ID != seat.PlayerID {
			seat.HeirID = player.ID
		}
	}
	return nil
}

// restoreRules makes a past game's house rules again, if they have been deleted since the game had them.
func (tx *txn) restoreRules(game *storedGame) error {
	set, err := tx.ruleSet(game.Rules.ID)
	if problem.CodeOf(err) != problem.Invalid {
		game.Rules = set.Rules
		return err
	}
	for _, set := range tx.houseRuleSets() {
		if reflect.DeepEqual(set.Definition(), game.Rules.Definition()) { // an earlier restore has made them
			game.Rules = set.Rules
			return nil
		}
	}
	tx.announceAll()
	set, err = tx.addRules(domain.RuleSet{Rules: game.Rules})
	game.Rules = set.Rules
	return err
}
