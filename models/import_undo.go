package models

import (
	"context"

	"gorm.io/gorm"

	"dicepad/models/domain"
)

// DeleteImport erases an import's games, and the players that it made if they have no others.
func (s Scope) DeleteImport(ctx context.Context, id string) error {
	missing := notFound(say("import.not_found", id))
	if !domain.IsID(id) {
		return missing
	}
	unlock, err := s.LockImports(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	_, err = read(ctx, s, func(tx *txn) (row importRow, err error) {
		return row, tx.own().Take(&row, "id = ?", id).Error
	})
	if err != nil {
		return orRefusal(err, missing)
	}

	err = s.inBatches(context.WithoutCancel(ctx), func(tx *txn) *gorm.DB {
		// A merge locks many games too, and in another order.
		if locked := tx.lockingHousehold().Find(&householdRow{}); locked.Error != nil {
			return locked
		}
		tx.announce(nil)
		return tx.eraseBatch(&gameRow{}, tx.own().Where("import_id = ?", id))
	})
	if err != nil {
		return err
	}
	return s.commitImported(context.WithoutCancel(ctx), id, func(tx *txn) error {
		if err := tx.Delete(&importRow{ID: id}).Error; err != nil {
			return err
		}
		return tx.dropImportedPlayers()
	})
}

// dropImportedPlayers removes the players whose import is gone, with the names that led to them.
// One stays who has games, or into whom one of the household's own players was merged.
func (tx *txn) dropImportedPlayers() error {
	err := tx.own().Where("import_id <> '' AND import_id NOT IN (?)", tx.own().Model(&importRow{}).Select("id")).
		Where("NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)").
		Where("NOT EXISTS (SELECT 1 FROM players own WHERE own.merged_into = players.id AND own.import_id = '')").
		Delete(&playerRow{}).Error
	if err != nil {
		return err
	}
	remaining := tx.own().Model(&playerRow{}).Select("id")
	return tx.own().Where("merged_into <> '' AND merged_into NOT IN (?)", remaining).Delete(&playerRow{}).Error
}
