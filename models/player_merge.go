package models

import (
	"errors"
	"slices"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// A merge only makes one player's row lead to another's. Seats keep the player who sat there,
// and every read follows the row to the heir, so a merge can be undone.

// MergePlayer hands a player's games to another. The old id and name lead to the one who remains.
func (s Scope) MergePlayer(idOrName, into string) (Player, error) {
	return s.changePlayer(idOrName, func(tx *txn, row playerRow) (playerRow, error) {
		heir, err := tx.findPlayer(into)
		if err != nil {
			return row, problem.At("/into", orRefusal(err, unknownPlayer(into)))
		}
		if heir.ID == row.ID {
			return row, problem.Conflict.New("player.already_merged", heir.Name)
		}
		if shared, err := tx.hasGame(row, heir); err != nil {
			return row, err
		} else if shared {
			return row, problem.Conflict.New("player.sat_together", row.Name, heir.Name)
		}
		if err := tx.unsettle(row); err != nil {
			return row, err
		}
		// Merged names that came with an import have no merged_via yet. Undoing this merge must take them along.
		if err := tx.withMerged(row.ID).Where("merged_via = ''").Update("merged_via", row.ID).Error; err != nil {
			return row, err
		}
		if err := tx.Model(&row).Update("merged_via", heir.ID).Error; err != nil {
			return row, err
		}
		return heir, tx.withMerged(row.ID).Update("merged_into", heir.ID).Error
	})
}

// UnmergePlayer brings back one who was merged into a player, with their games and whoever was merged into them.
func (s Scope) UnmergePlayer(idOrName, mergedID string) (Player, error) {
	return s.changePlayer(idOrName, func(tx *txn, heir playerRow) (playerRow, error) {
		var merged []playerRow
		if err := tx.own().Find(&merged, "merged_into = ?", heir.ID).Error; err != nil {
			return heir, err
		}
		place := slices.IndexFunc(merged, func(row playerRow) bool { return row.ID == mergedID })
		if place < 0 {
			return heir, problem.NotFound.New("player.not_merged", mergedID, heir.Name)
		}
		back := merged[place]
		theirs := descendants(back.ID, merged, func(row playerRow) (id, parent string) { return row.ID, row.MergedVia })
		for ids := range slices.Chunk(theirs, rowsPerBatch) {
			if err := tx.Model(&playerRow{}).Where("id IN ?", ids).Update("merged_into", back.ID).Error; err != nil {
				return back, err
			}
		}
		if err := tx.findFreeName(&back); err != nil {
			return back, err
		}
		back.MergedInto, back.MergedVia = "", ""
		if err := tx.Select("name", "name_key", "search_key", "merged_into", "merged_via").Updates(&back).
			Error; err != nil {
			return back, err
		}
		return back, tx.unsettle(back)
	})
}

// descendants lists the ids of the rows whose parent is root, of those whose parent is one of these, and so on.
func descendants[Row any](root string, rows []Row, link func(Row) (id, parent string)) []string {
	children := map[string][]string{}
	for _, row := range rows {
		id, parent := link(row)
		children[parent] = append(children[parent], id)
	}
	ids := children[root]
	for i := 0; i < len(ids); i++ {
		ids = append(ids, children[ids[i]]...)
	}
	return ids
}

// findFreeName names a row whose name went to its heir. If somebody still has that, it gets a number.
func (tx *txn) findFreeName(row *playerRow) error {
	for name, number := row.Name, 2; !row.HasName(); name, number = domain.Numbered(row.Name, number), number+1 {
		if _, err := tx.findPlayer(name); errors.Is(err, gorm.ErrRecordNotFound) {
			row.setName(name)
		} else if err != nil {
			return err
		}
	}
	return nil
}

const hasSeats = "EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)"

// seatedAs lists the ids that stand for a player in seats: their own, and those of players merged into them.
func (tx *txn) seatedAs(player string) (ids []string, err error) {
	err = tx.Model(&playerRow{}).Where("merged_into = ?", player).Where(hasSeats).Pluck("id", &ids).Error
	return append(ids, player), err
}

// hasGame reports whether a player has sat in any game, together with the others if some are given.
func (tx *txn) hasGame(player playerRow, others ...playerRow) (bool, error) {
	ids, err := tx.seatedAs(player.ID)
	if err != nil {
		return false, err
	}
	seats := tx.Table("seats own").Where("player_id IN ?", ids)
	for _, other := range others {
		if ids, err = tx.seatedAs(other.ID); err != nil {
			return false, err
		}
		seats = seats.Where("EXISTS (SELECT 1 FROM seats WHERE game_seq = own.game_seq AND player_id IN ?)", ids)
	}
	var games []int64
	err = seats.Limit(1).Pluck("game_seq", &games).Error
	return len(games) > 0, err
}

// withMerged finds a player's row, and the rows that lead to it.
func (tx *txn) withMerged(player string) *gorm.DB {
	return tx.Model(&playerRow{}).Where("id = ? OR merged_into = ?", player, player)
}
