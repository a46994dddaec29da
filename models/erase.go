package models

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"
)

// EraseHousehold removes a signed-up household and all that it holds. Its keys go
// in the first commit. If the rest is interrupted, the hourly chores finish it.
func (s Scope) EraseHousehold(ctx context.Context) error {
	err := s.commit(func(tx *txn) error {
		household, err := tx.lockHousehold()
		if err != nil {
			return err
		}
		if household.Home {
			return conflict(say("household.home_stays"))
		}
		tx.announceAll()
		for _, access := range []schema.Tabler{&invitationRow{}, &keyRow{}} {
			if err := tx.own().Delete(access).Error; err != nil {
				return err
			}
		}
		return tx.Model(&household).Update("erasing", true).Error
	})
	if err != nil {
		return err
	}
	return s.eraseRows(context.WithoutCancel(ctx))
}

func (s Scope) eraseRows(ctx context.Context) error {
	for _, batch := range []func(*txn) *gorm.DB{
		func(tx *txn) *gorm.DB { return tx.eraseBatch(&gameRow{}, tx.own()) },
		func(tx *txn) *gorm.DB { return tx.eraseBatch(&receiptRow{}, tx.own()) },
		func(tx *txn) *gorm.DB { return tx.own().Delete(&playerRow{}) },
		func(tx *txn) *gorm.DB { return tx.own().Delete(&rulesRow{}) },
		func(tx *txn) *gorm.DB { return tx.own().Delete(&importRow{}) },
		func(tx *txn) *gorm.DB { return tx.Delete(&householdRow{}, "id = ?", tx.household) },
	} {
		if err := s.inBatches(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// eraseBatch erases some of the rows that a query finds. A game takes its seats and fingerprints along.
func (tx *txn) eraseBatch(table schema.Tabler, which *gorm.DB) *gorm.DB {
	return tx.Delete(table, "seq IN (?)", which.Model(table).Select("seq").Limit(rowsPerBatch))
}

func (s *Store) finishErasures(ctx context.Context) error {
	return s.forHouseholds(ctx, "SELECT id FROM households WHERE erasing", Scope.eraseRows)
}
