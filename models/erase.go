package models

import (
	"context"
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"

	"dicepad/models/internal/sqlite"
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
		return tx.beginErasure()
	})
	if err != nil {
		return err
	}
	return s.eraseRows(context.WithoutCancel(ctx))
}

// erasedRow remembers a household that was erased, so that no restore brings it back.
type erasedRow struct {
	ID       string
	Scrubbed bool
}

func (erasedRow) TableName() string { return "erased_households" }

func (tx *txn) beginErasure() error {
	tx.announceAll()
	for _, access := range []schema.Tabler{&invitationRow{}, &keyRow{}} {
		if err := tx.own().Delete(access).Error; err != nil {
			return err
		}
	}
	if err := tx.Save(&erasedRow{ID: tx.household}).Error; err != nil {
		return err
	}
	return tx.Model(&householdRow{ID: tx.household}).Update("erasing", true).Error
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

// scrub rebuilds the file if a household has been erased from it. SQLite blanks what it deletes,
// but not the stale copies that it leaves when it moves rows between pages, nor what an earlier release deleted.
func (s *Store) scrub(file *sqlite.Database) error {
	var erased []string
	err := s.query(context.Background(), func(db *gorm.DB) error {
		whollyGone := db.Model(&erasedRow{}).Where("NOT scrubbed AND id NOT IN (SELECT id FROM households)")
		return whollyGone.Pluck("id", &erased).Error
	})
	if err != nil || len(erased) == 0 {
		return err
	}
	if err := file.Rebuild(); err != nil {
		return err
	}
	err = s.Home().commit(func(tx *txn) error {
		return tx.Model(&erasedRow{}).Where("id IN ?", erased).Update("scrubbed", true).Error
	})
	return errors.Join(err, file.EmptyLog())
}
