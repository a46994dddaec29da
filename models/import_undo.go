package models

import (
	"cmp"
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
	rows, err := list[importRow](ctx, s, func(tx *txn) *gorm.DB { return tx.own().Where("id = ?", id) })
	if err != nil || len(rows) == 0 {
		return cmp.Or[error](err, missing)
	}

	s, err = s.takeImportsOver()
	// Settling locks many games too, and in another order, so the household is locked first.
	job := longJob{ctx: context.WithoutCancel(ctx), scope: s.locked(), err: err}
	job.repeat(func(tx *txn) bool {
		tx.announceAll()
		return tx.eraseBatch(&gameRow{}, tx.own().Where("import_id = ? AND changed_at IS NULL", id).Clauses(forUpdate))
	})
	job.repeat(func(tx *txn) bool {
		batch := tx.own().Model(&gameRow{}).Select("seq").Where("import_id = ?", id).Limit(rowsPerBatch)
		return tx.run(tx.Model(&gameRow{}).Where("seq IN (?)", batch).UpdateColumn("import_id", ""))
	})
	job.commit(func(tx *txn) error {
		tx.announceAll()
		tx.run(tx.Delete(&importRow{ID: id}))
		for _, row := range find[rulesRow](tx, tx.importIsGone()) {
			tx.dropRules(row)
		}
		return nil
	})
	var players []string
	job.do(func() (err error) {
		// Merged names go first, or all of a player's would fall into one batch.
		players, err = list[string](job.ctx, s, func(tx *txn) *gorm.DB {
			return unneeded(tx.importIsGone()).Select("id").Order("merged_into DESC")
		})
		return err
	})
	for batch := range slices.Chunk(players, rowsPerBatch) {
		job.commit(func(tx *txn) error { return tx.dropPlayers(batch) })
	}
	return job.err
}

// importIsGone finds the rows that an import made which has since been taken back.
func (tx *txn) importIsGone() *gorm.DB {
	return tx.own().Where("import_id <> '' AND import_id NOT IN (?)", tx.own().Model(&importRow{}).Select("id"))
}

// unneeded narrows a query to the players who have no games, and into whom none of the household's own was merged.
// A name that was merged here stays as long as its heir does.
func unneeded(players *gorm.DB) *gorm.DB {
	return players.Model(&playerRow{}).Not(hasSeats).Where("merged_via = ''").
		Where(`NOT EXISTS (SELECT 1 FROM players merged WHERE merged.merged_into = players.id
			AND (merged.import_id = '' OR EXISTS (SELECT 1 FROM seats WHERE player_id = merged.id)))`)
}

// dropPlayers also removes the names that led to them. It spares anyone who has come to be needed meanwhile.
func (tx *txn) dropPlayers(ids []string) error {
	tx.announceAll()
	tx.run(unneeded(tx.Where("id IN ?", ids)).Delete(&playerRow{}))
	return tx.Where("merged_into IN ?", ids).
		Where("NOT EXISTS (SELECT 1 FROM players heir WHERE heir.id = players.merged_into)").
		Delete(&playerRow{}).Error
}
