package models

import (
	"cmp"
	"context"
	"math"

	"gorm.io/gorm"
)

// A rename or a merge takes effect in one commit, since a game reads its players from their rows. Its games are then
// settled in batches, newest first: each gets a higher version. The players' rows say how far that has come,
// so that it is finished even after a crash.

// unsettle settles the first batch of a changed player's games, and leaves any further ones to settle.
func (tx *txn) unsettle(player playerRow) error {
	if err := tx.withMerged(player.ID).Where(hasSeats).Update("unsettled_before", int64(math.MaxInt64)).Error; err != nil {
		return err
	}
	tx.announceAll()
	return tx.settleBatch()
}

// settleBatch needs the household locked.
func (tx *txn) settleBatch() error {
	var player playerRow
	if found := tx.unsettled().Find(&player); found.RowsAffected == 0 {
		return found.Error
	}
	var games []int64
	err := tx.Model(&seatRow{}).Where("player_id = ? AND game_seq < ?", player.ID, player.UnsettledBefore).
		Order("game_seq DESC").Limit(rowsPerBatch).Pluck("game_seq", &games).Error
	if err == nil {
		err = tx.touchGames(tx.Where("seq IN ?", games), nil).Error
	}
	if err != nil {
		return err
	}
	before := int64(0)
	if len(games) == rowsPerBatch {
		before = games[rowsPerBatch-1]
	}
	return tx.Model(&player).Update("unsettled_before", before).Error
}

func (tx *txn) unsettled() *gorm.DB { return tx.own().Where(isUnsettled).Limit(1) }

// isUnsettled is the condition of an index.
const isUnsettled = "unsettled_before > 0"

// settle goes on until no game of the household is left behind.
func (s Scope) settle(ctx context.Context) error {
	var players []playerRow
	look := func(tx *txn) error { return tx.unsettled().Find(&players).Error }
	err := s.query(ctx, look)
	for err == nil && len(players) > 0 {
		err = cmp.Or(ctx.Err(), s.locked().commit(func(tx *txn) error {
			if err := cmp.Or(tx.settleBatch(), look(tx)); err != nil || len(players) > 0 {
				return err
			}
			tx.announceAll()
			return nil
		}))
	}
	return err
}

func (s *Store) finishPlayerChanges(ctx context.Context) error {
	return s.forHouseholds(ctx, Scope.settle, func(db *gorm.DB) *gorm.DB {
		return db.Model(&playerRow{}).Distinct("household_id").Where(isUnsettled)
	})
}
