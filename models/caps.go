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

// spareOwnerKeys lie beyond the cap, so that a play key which fills it cannot lock the owner out.
const spareOwnerKeys = 100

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
	tx.counts[things] = count + 1
	return checkCap(int(count)+1, limit, things)
}

func checkCap(count, limit int, things string) error {
	if limit != 0 && count > limit {
		return refuse(scoring.Conflict, "A household can have at most %d %s.", limit, things)
	}
	return nil
}

func (row householdRow) caps() caps {
	if row.Home {
		return homeCaps
	}
	return signedUpCaps
}
