package models

import (
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

type playerRow struct {
	domain.Player
	HouseholdID     string
	SearchKey       string
	MergedVia       string
	ImportID        string
	UnsettledBefore int64
}

// Player is someone who plays in a household, with those who were merged into them.
type Player struct {
	domain.Player
	Merged []Player
}

func (row *playerRow) setName(name string) {
	row.Name, row.NameKey, row.SearchKey = name, domain.NameKey(name), domain.SearchKey(name)
}

// playersOf returns the heirs among some rows, each with those of the others that lead to it.
func playersOf(rows []domain.Player) (players []Player) {
	merged := map[string][]Player{}
	for _, row := range rows {
		merged[row.MergedInto] = append(merged[row.MergedInto], Player{Player: row})
	}
	players = merged[""]
	for i := range players {
		players[i].Merged = merged[players[i].ID]
	}
	return players
}

// describe reads a player who is not merged afresh.
func (tx *txn) describe(player string) Player {
	for _, heir := range playersOf(find[domain.Player](tx, tx.withMerged(player).Order("name_key"))) {
		return heir
	}
	return Player{} // who has just been deleted
}

// Players lists the household's players by name, compared as cursors do.
func (s Scope) Players(ctx context.Context) ([]Player, error) {
	rows, err := s.playerRows(ctx)
	slices.SortFunc(rows, func(a, b domain.Player) int { return strings.Compare(a.NameKey, b.NameKey) })
	return playersOf(rows), err
}

// Player finds a player by id or by name.
func (s Scope) Player(ctx context.Context, idOrName string) (Player, error) {
	return read(ctx, s, func(tx *txn) (Player, error) {
		row, err := tx.findPlayer(idOrName)
		if err != nil {
			return Player{}, asNotFound(err)
		}
		return tx.describe(row.ID), nil
	})
}

// findPlayer looks a player up by id or by name, and follows any merge. It fails only if there is none.
func (tx *txn) findPlayer(idOrName string) (row playerRow, _ error) {
	switch text, err := domain.CleanName(idOrName); {
	case domain.IsID(text):
		row, _ = take[playerRow](tx, tx.own().Where("id = ?", text))
	case err == nil:
		row = tx.playerNamed(text)
	}
	switch {
	case row.ID == "":
		return row, problem.UnknownPlayer.New("player.not_found", idOrName)
	case row.MergedInto != "":
		return tx.findPlayer(row.MergedInto)
	default:
		return row, nil
	}
}

// playerNamed prefers the very name to another spelling of it, since earlier releases told those apart.
func (tx *txn) playerNamed(name string) playerRow {
	rows := find[playerRow](tx, tx.own().Where("search_key = ?", domain.SearchKey(name)))
	slices.SortFunc(rows, func(a, b playerRow) int { return strings.Compare(a.ID, b.ID) })
	for _, key := range []func(string) string{domain.NameKey, domain.SpellingKey} {
		hasIt := func(row playerRow) bool { return row.NameKey == key(name) || key(row.NameKey) == key(name) }
		if i := slices.IndexFunc(rows, hasIt); i >= 0 {
			return rows[i]
		}
	}
	return playerRow{}
}

// findOrAddPlayer makes a player for a name that is new. The household must be locked.
func (tx *txn) findOrAddPlayer(idOrName string) (playerRow, error) {
	row, err := tx.findPlayer(idOrName)
	if err == nil || domain.IsID(strings.TrimSpace(idOrName)) {
		return row, err
	}
	if row, err = tx.newPlayerRow(idOrName); err == nil {
		tx.run(tx.Create(&row))
	}
	return row, err
}

// newPlayerRow checks a name, and that there is room for it. The caller stores the row.
func (tx *txn) newPlayerRow(text string) (playerRow, error) {
	name, err := domain.CleanPlayerName(text)
	if err != nil {
		return playerRow{}, err
	}
	row := playerRow{Player: domain.Player{ID: domain.NewID("p")}, HouseholdID: tx.household, ImportID: tx.importID}
	row.setName(name)
	row.Colour = tx.next("players", "COALESCE(MAX(colour) + 1, 0)")
	return row, tx.makeRoom(tx.lockedRow.caps().players)
}

// playerRows reads every row, merged ones too. It is one read, since a rename between pages could show a name twice.
func (s Scope) playerRows(ctx context.Context) ([]domain.Player, error) {
	return list[domain.Player](ctx, s, func(tx *txn) *gorm.DB { return tx.own().Order("merged_into, name_key") })
}

// CreatePlayer adds a player who has no games yet.
func (s Scope) CreatePlayer(name string) (Player, error) {
	return write(s.locked(), func(tx *txn) (Player, error) {
		if err := tx.checkNameFree(name, ""); err != nil {
			return Player{}, problem.At("/name", err)
		}
		tx.announceAll()
		row, err := tx.findOrAddPlayer(name)
		return Player{Player: row.Player}, err
	})
}

// checkNameFree checks that text is a name, and leads to nobody but the player given.
func (tx *txn) checkNameFree(text, player string) error {
	name, err := domain.CleanPlayerName(text)
	if err != nil {
		return err
	}
	if holder, err := tx.findPlayer(name); err == nil && holder.ID != player {
		return problem.NameTaken.New("player.name_taken", name, holder.Name)
	}
	return nil
}

// changePlayer answers with the player whom change returns, once all their games have a new version.
func (s Scope) changePlayer(idOrName string, change func(*txn, playerRow) (playerRow, error)) (Player, error) {
	player, err := write(s.locked(), func(tx *txn) (Player, error) {
		row, err := tx.findPlayer(idOrName)
		if err != nil {
			return Player{}, asNotFound(err)
		}
		if row, err = change(tx, row); err != nil {
			return Player{}, err
		}
		return tx.describe(row.ID), nil
	})
	if err != nil {
		return Player{}, err
	}
	return player, s.settle(s.store.running)
}

// PlayerChange holds what to change about a player. A nil field stays as it is.
type PlayerChange struct {
	Name     *string
	Archived *bool
}

// UpdatePlayer renames or archives a player.
func (s Scope) UpdatePlayer(idOrName string, change PlayerChange) (Player, error) {
	return s.changePlayer(idOrName, func(tx *txn, row playerRow) (playerRow, error) {
		if change.Name != nil {
			if err := tx.checkNameFree(*change.Name, row.ID); err != nil {
				return row, problem.At("/name", err)
			}
			tx.rename(&row, strings.TrimSpace(*change.Name))
		}
		if change.Archived != nil && *change.Archived != row.Archived {
			row.Archived = *change.Archived
			tx.announceAll()
		}
		return row, tx.Select("name", "name_key", "search_key", "former_keys", "archived").Updates(&row).Error
	})
}

// rename gives a row a new name, and clears the way for the caller to store it.
func (tx *txn) rename(row *playerRow, name string) {
	if name == row.Name {
		return
	}
	tx.unsettle(*row)

	// A rename parts one of the household's own players from somebody whom
	// an import took for them by their name, once that import has been taken back.
	const hasImportedGames = `EXISTS (SELECT 1 FROM seats JOIN games ON games.seq = game_seq
		WHERE player_id = players.id AND games.import_id <> '')`
	own := tx.Model(&playerRow{}).Where("id = ? AND foreign_ids <> '' AND import_id = ''", row.ID)
	tx.run(own.Not(hasImportedGames).Update("foreign_ids", ""))

	oldKey := row.NameKey
	row.setName(name)
	row.Remember(oldKey)
	// If it is the name of someone merged into this player, that row gives it up and keeps only its id.
	holder := tx.own().Model(&playerRow{}).Where("name_key = ? AND id <> ?", row.NameKey, row.ID)
	tx.run(holder.Update("name_key", gorm.Expr("id")))
}

// DeletePlayer removes a player who has no games.
func (s Scope) DeletePlayer(idOrName string) error {
	_, err := s.changePlayer(idOrName, func(tx *txn, row playerRow) (playerRow, error) {
		if tx.exists(tx.seatsOfPlayer(row.ID)) {
			return row, problem.Conflict.New("player.has_games", row.Name)
		}
		tx.announceAll()
		return row, tx.withMerged(row.ID).Delete(&playerRow{}).Error
	})
	return err
}
