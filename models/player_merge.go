package models

import (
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
		const together = "EXISTS (SELECT 1 FROM seats WHERE game_seq = own.game_seq AND player_id IN ?)"
		heir, err := tx.findPlayer(into)
		switch {
		case err != nil:
			return row, problem.At("/into", err)
		case heir.ID == row.ID:
			return row, problem.Conflict.New("player.already_merged", heir.Name)
		case tx.exists(tx.seatsOfPlayer(row.ID).Where(together, tx.seatedAs(heir.ID))):
			return row, problem.Conflict.New("player.sat_together", row.Name, heir.Name)
		}
		tx.unsettle(row)
		// Merged names that came with an import have no merged_via yet. Undoing this merge must take them along.
		tx.run(tx.withMerged(row.ID).Where("merged_via = ''").Update("merged_via", row.ID))
		tx.run(tx.Model(&row).Update("merged_via", heir.ID))
		tx.run(tx.withMerged(row.ID).Update("merged_into", heir.ID))
		return heir, nil
	})
}

// UnmergePlayer brings back one who was merged into a player, with their games and whoever was merged into them.
func (s Scope) UnmergePlayer(idOrName, mergedID string) (Player, error) {
	return s.changePlayer(idOrName, func(tx *txn, heir playerRow) (playerRow, error) {
		merged := find[playerRow](tx, tx.own().Where("merged_into = ?", heir.ID))
		place := slices.IndexFunc(merged, func(row playerRow) bool { return row.ID == mergedID })
		if place < 0 {
			return heir, problem.NotFound.New("player.not_merged", mergedID, heir.Name)
		}
		back := merged[place]
		theirs := descendants(back.ID, merged, func(row playerRow) (id, parent string) { return row.ID, row.MergedVia })
		for ids := range slices.Chunk(theirs, rowsPerBatch) {
			tx.run(tx.Model(&playerRow{}).Where("id IN ?", ids).Update("merged_into", back.ID))
		}
		if !back.HasName() { // it went to the heir, and gets a number if somebody still has it
			back.setName(domain.FreeName(back.Name, func(key string) bool { return tx.playerNamed(key).ID != "" }))
		}
		back.MergedInto, back.MergedVia = "", ""
		tx.run(tx.Select("name", "name_key", "search_key", "merged_into", "merged_via").Updates(&back))
		tx.unsettle(back)
		return back, nil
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

const hasSeats = "EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)"

// seatedAs lists the ids that stand for a player in seats: their own, and those of players merged into them.
func (tx *txn) seatedAs(player string) []string {
	merged := tx.Model(&playerRow{}).Select("id").Where("merged_into = ?", player).Where(hasSeats)
	return append(find[string](tx, merged), player)
}

// seatsOfPlayer calls its table "own", for conditions that look at other seats.
func (tx *txn) seatsOfPlayer(player string) *gorm.DB {
	return tx.Table("seats own").Where("player_id IN ?", tx.seatedAs(player))
}

// withMerged finds a player's row, and the rows that lead to it.
func (tx *txn) withMerged(player string) *gorm.DB {
	return tx.Model(&playerRow{}).Where("id = ? OR merged_into = ?", player, player)
}
