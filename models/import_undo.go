package models

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// DeleteImport erases an import's games, and the players and rule sets that it made if they have no others.
// Games that were changed here stay, and belong to no import from then on.
func (s Scope) DeleteImport(ctx context.Context, id string) error {
	missing := problem.NotFound.New("import.not_found", id)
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

	if s, err = s.takeImportsOver(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	// Settling locks many games too, and in another order, so the household is locked first.
	err = s.locked().inBatches(ctx, func(tx *txn) *gorm.DB {
		tx.announceAll()
		return tx.eraseBatch(&gameRow{}, tx.own().Where("import_id = ? AND changed_at IS NULL", id).Clauses(forUpdate))
	})
	if err != nil {
		return err
	}
	err = s.inBatches(ctx, func(tx *txn) *gorm.DB {
		batch := tx.own().Model(&gameRow{}).Select("seq").Where("import_id = ?", id).Limit(rowsPerBatch)
		return tx.Model(&gameRow{}).Where("seq IN (?)", batch).UpdateColumn("import_id", "")
	})
	if err != nil {
		return err
	}
	err = s.commitImported(ctx, func(tx *txn) error {
		tx.announceAll()
		if err := tx.Delete(&importRow{ID: id}).Error; err != nil {
			return err
		}
		return tx.dropImportedRules()
	})
	if err != nil {
		return err
	}
	return s.dropImportedPlayers(ctx)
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

// unneeded narrows a query to the players who have no games, and into whom none of the household's own was merged.
// A name that was merged here stays as long as its heir does.
func unneeded(players *gorm.DB) *gorm.DB {
	return players.Model(&playerRow{}).Not(hasSeats).Where("merged_via = ''").
		Where(`NOT EXISTS (SELECT 1 FROM players merged WHERE merged.merged_into = players.id
			AND (merged.import_id = '' OR EXISTS (SELECT 1 FROM seats WHERE player_id = merged.id)))`)
}

// dropImportedPlayers removes the unneeded players whose import is gone, with the names that led to them.
func (s Scope) dropImportedPlayers(ctx context.Context) error {
	ids, err := read(ctx, s, func(tx *txn) (ids []string, err error) {
		// Merged names go first, or all of a player's would fall into one batch.
		err = unneeded(tx.importIsGone()).Order("merged_into DESC").Pluck("id", &ids).Error
		return ids, err
	})
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, rowsPerBatch) {
		if err := s.commitImported(ctx, func(tx *txn) error { return tx.dropPlayers(batch) }); err != nil {
			return err
		}
	}
	return nil
}

// dropPlayers spares anyone who has come to be needed since the list was made.
func (tx *txn) dropPlayers(ids []string) error {
	tx.announceAll()
	if err := unneeded(tx.Where("id IN ?", ids)).Delete(&playerRow{}).Error; err != nil {
		return err
	}
	return tx.Where("merged_into IN ?", ids).
		Where("NOT EXISTS (SELECT 1 FROM players heir WHERE heir.id = players.merged_into)").
		Delete(&playerRow{}).Error
}
