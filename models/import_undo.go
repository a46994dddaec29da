package models

import (
	"context"

	"gorm.io/gorm"

	"dicepad/models/domain"
)

// DeleteImport erases an import's games, and the players and rule sets that it made if they have no others.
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
	_, err = read(ctx, s, func(tx *txn) (bool, error) {
		return true, tx.own().Take(&importRow{}, "id = ?", id).Error
	})
	if err != nil {
		return orRefusal(err, missing)
	}

	err = s.inBatches(context.WithoutCancel(ctx), func(tx *txn) *gorm.DB {
		// A merge locks many games too, and in another order.
		if locked := tx.lockingHousehold().Find(&householdRow{}); locked.Error != nil {
			return locked
		}
		tx.announceAll()
		return tx.eraseBatch(&gameRow{}, tx.own().Where("import_id = ?", id))
	})
	if err != nil {
		return err
	}
	return s.commitImported(context.WithoutCancel(ctx), id, func(tx *txn) error {
		tx.announceAll()
		if err := tx.Delete(&importRow{ID: id}).Error; err != nil {
			return err
		}
		if err := tx.dropImportedRules(); err != nil {
			return err
		}
		return tx.dropImportedPlayers()
	})
}

// importIsGone finds the rows that an import made which has since been taken back.
func (tx *txn) importIsGone() *gorm.DB {
	return tx.own().Where("import_id <> '' AND import_id NOT IN (?)", tx.own().Model(&importRow{}).Select("id"))
}

func (tx *txn) dropImportedRules() error {
	var rows []rulesRow
	err := tx.importIsGone().Find(&rows).Error
	for i := 0; i < len(rows) && err == nil; i++ {
		_, err = tx.dropRules(rows[i])
	}
	return err
}

// dropImportedPlayers removes the players whose import is gone, with the names that led to them.
// One stays who has games, or into whom one of the household's own players was merged.
func (tx *txn) dropImportedPlayers() error {
	err := tx.importIsGone().
		Where("NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)").
		Where("NOT EXISTS (SELECT 1 FROM players own WHERE own.merged_into = players.id AND own.import_id = '')").
		Delete(&playerRow{}).Error
	if err != nil {
		return err
	}
	remaining := tx.own().Model(&playerRow{}).Select("id")
	return tx.own().Where("merged_into <> '' AND merged_into NOT IN (?)", remaining).Delete(&playerRow{}).Error
}
