package models

import (
	"context"
	"math"

	"gorm.io/gorm"
)

// A rename or a merge takes effect in one commit, since a game reads its players from their rows. Its games are then
// settled in batches, newest first: each gets a higher version. The players' rows say how far that has come,
// so that it is finished even after a crash.

// unsettle settles the first batch of a changed player's games, and leaves any further ones to settle.
func (tx *txn) unsettle(player playerRow) {
	tx.run(tx.withMerged(player.ID).Where(hasSeats).Update("unsettled_before", int64(math.MaxInt64)))
	tx.announceAll()
	tx.settleBatch()
}

// settleBatch needs the household locked.
func (tx *txn) settleBatch() {
	player, found := take[playerRow](tx, tx.unsettled())
	if !found {
		return
	}
	seats := tx.Model(&seatRow{}).Where("player_id = ? AND game_seq < ?", player.ID, player.UnsettledBefore)
	games, before := find[int64](tx, seats.Select("game_seq").Order("game_seq DESC").Limit(rowsPerBatch)), int64(0)
	tx.touchGames(tx.Where("seq IN ?", games), nil)
	if len(games) == rowsPerBatch {
		before = games[rowsPerBatch-1]
	}
	tx.run(tx.Model(&player).Update("unsettled_before", before))
}

func (tx *txn) unsettled() *gorm.DB { return tx.own().Model(&playerRow{}).Where(isUnsettled).Limit(1) }

// isUnsettled is the condition of an index.
const isUnsettled = "unsettled_before > 0"

// settle goes on until no game of the household is left behind.
func (s Scope) settle(ctx context.Context) error {
	if players, err := list[playerRow](ctx, s, (*txn).unsettled); err != nil || len(players) == 0 {
		return err
	}
	job := longJob{ctx: ctx, scope: s.locked()}
	job.repeat(func(tx *txn) (more bool) {
		tx.settleBatch()
		if more = tx.exists(tx.unsettled()); !more {
			tx.announceAll()
		}
		return more
	})
	return job.err
}

func (s *Store) finishPlayerChanges(ctx context.Context) error {
	return s.forHouseholds(ctx, Scope.settle, func(db *gorm.DB) *gorm.DB {
		return db.Model(&playerRow{}).Distinct("household_id").Where(isUnsettled)
	})
}
