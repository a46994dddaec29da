package models

import (
	"context"
	"math"

	"gorm.io/gorm"
)

// A rename or a merge takes effect in one commit, since a game reads its players from their rows. Its games are
// then settled in batches, newest first: each gets a higher version, and a merged player's seats go to the heir.
// The player's row says how far that has come, so that it is finished even after a crash.

// unsettle settles the first batch of a changed player's games, and leaves any further ones to settle.
func (tx *txn) unsettle(player playerRow) error {
	tx.announceAll()
	player.UnsettledBefore = math.MaxInt64
	return tx.settleBatch(player)
}

// settleBatch needs the household locked.
func (tx *txn) settleBatch(player playerRow) error {
	var games []int64
	seats := func() *gorm.DB { return tx.Model(&seatRow{}).Where("player_id = ?", player.ID) }
	err := seats().Where("game_seq < ?", player.UnsettledBefore).
		Order("game_seq DESC").Limit(rowsPerBatch).Pluck("game_seq", &games).Error
	if err != nil {
		return err
	}
	// This also locks the games, so it comes before any change to their seats.
	err = tx.touchGames(tx.Where("seq IN ?", games), nil).Error
	if err == nil && player.MergedInto != "" {
		err = seats().Where("game_seq IN ?", games).Update("player_id", player.MergedInto).Error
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

// isUnsettled is the condition of an index.
const isUnsettled = "unsettled_before > 0"

// settle goes on until no game of the household is left behind.
func (s Scope) settle(ctx context.Context) error {
	for ctx.Err() == nil {
		var players []playerRow
		first := func(tx *txn) error { return tx.own().Where(isUnsettled).Limit(1).Find(&players).Error }
		if err := s.query(ctx, first); err != nil || len(players) == 0 {
			return err
		}
		err := s.commit(func(tx *txn) error {
			if _, err := tx.lockHousehold(); err != nil {
				return err
			}
			if err := first(tx); err != nil || len(players) == 0 { // another server may have been at it
				return err
			}
			if err := tx.settleBatch(players[0]); err != nil {
				return err
			}
			if err := first(tx); err != nil || len(players) > 0 {
				return err
			}
			tx.announceAll()
			return nil
		})
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// settled finishes any earlier rename or merge, makes a change to players, and finishes that too.
func (s Scope) settled(change func() error) error {
	if err := s.settle(s.store.running); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	return s.settle(s.store.running)
}

// seatedAs lists the ids that stand for a player in seats: their own, and those of a merge that is not settled.
func (tx *txn) seatedAs(player playerRow) (ids []string, err error) {
	merged := tx.own().Model(&playerRow{}).Where(isUnsettled).Where("merged_into = ?", player.ID)
	err = merged.Pluck("id", &ids).Error
	return append(ids, player.ID), err
}

func (s *Store) finishPlayerChanges(ctx context.Context) error {
	return s.forHouseholds(ctx, Scope.settle, func(db *gorm.DB) *gorm.DB {
		return db.Model(&playerRow{}).Distinct("household_id").Where(isUnsettled)
	})
}
