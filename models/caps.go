package models

import (
	"gorm.io/gorm/schema"

	"dicepad/scoring"
)

// caps bound what one household can store. 0 is no bound.
type caps struct{ keys, players, games int }

var (
	homeCaps = caps{keys: 10_000}
	// Anyone can sign up, so such a household cannot be left to fill the disk.
	signedUpCaps = caps{keys: 10_000, players: 1_000, games: 50_000}
)

// makeRoom accounts for one more row of a table, unless the household has reached
// its cap. The household must be locked. A table is counted once in a transaction.
func (tx *txn) makeRoom(table schema.Tabler, limit int, things string) error {
	if limit == 0 {
		return nil
	}
	count, known := tx.counts[things]
	if !known {
		if err := tx.own().Table(table.TableName()).Count(&count).Error; err != nil {
			return err
		}
	}
	if count >= int64(limit) {
		return refuse(scoring.Conflict, "A household can have at most %d %s.", limit, things)
	}
	tx.counts[things] = count + 1
	return nil
}
