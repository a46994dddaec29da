package models

import (
	"cmp"
	"context"
	"errors"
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

func (playerRow) TableName() string { return "players" }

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
func (tx *txn) describe(player playerRow) (Player, error) {
	var rows []domain.Player
	if err := tx.withMerged(player.ID).Order("name_key").Find(&rows).Error; err != nil || len(rows) == 0 {
		return Player{}, err
	}
	return playersOf(rows)[0], nil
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
		row, err := tx.playerInPath(idOrName)
		if err != nil {
			return Player{}, err
		}
		return tx.describe(row)
	})
}

func (tx *txn) playerInPath(idOrName string) (playerRow, error) {
	row, err := tx.findPlayer(idOrName)
	return row, asNotFound(orRefusal(err, unknownPlayer(idOrName)))
}

// findPlayer looks a player up by id or by name. It returns gorm.ErrRecordNotFound if there is none.
func (tx *txn) findPlayer(idOrName string) (playerRow, error) {
	var row playerRow
	text, err := domain.CleanName(idOrName)
	switch {
	case err != nil:
		return row, gorm.ErrRecordNotFound
	case domain.IsID(text):
		err = tx.own().Take(&row, "id = ?", text).Error
	default:
		row, err = tx.playerNamed(text)
	}
	if err == nil && row.MergedInto != "" {
		return tx.findPlayer(row.MergedInto)
	}
	return row, err
}

// playerNamed prefers the very name to another spelling of it, since earlier releases told those apart.
func (tx *txn) playerNamed(name string) (playerRow, error) {
	var rows []playerRow
	err := tx.own().Find(&rows, "search_key = ?", domain.SearchKey(name)).Error
	slices.SortFunc(rows, func(a, b playerRow) int { return strings.Compare(a.ID, b.ID) })
	for _, key := range []func(string) string{domain.NameKey, domain.SpellingKey} {
		if i := slices.IndexFunc(rows, func(row playerRow) bool { return key(row.NameKey) == key(name) }); i >= 0 {
			return rows[i], nil
		}
	}
	return playerRow{}, cmp.Or(err, gorm.ErrRecordNotFound)
}

// findOrAddPlayer makes a player for a name that is new. The household must be locked.
func (tx *txn) findOrAddPlayer(idOrName string) (playerRow, error) {
	row, err := tx.findPlayer(idOrName)
	if !errors.Is(err, gorm.ErrRecordNotFound) {
		return row, err
	}
	if domain.IsID(strings.TrimSpace(idOrName)) {
		return row, unknownPlayer(idOrName)
	}
	return tx.addPlayer(idOrName)
}

func (tx *txn) addPlayer(text string) (playerRow, error) {
	row, err := tx.newPlayerRow(text)
	if err != nil {
		return row, err
	}
	return row, tx.Create(&row).Error
}

// newPlayerRow checks a name, and that there is room for it. The caller stores the row.
func (tx *txn) newPlayerRow(text string) (playerRow, error) {
	name, err := domain.CleanPlayerName(text)
	if err != nil {
		return playerRow{}, err
	}
	row := playerRow{Player: domain.Player{ID: domain.NewID("p")}, HouseholdID: tx.household, ImportID: tx.importID}
	row.setName(name)
	row.Colour, err = tx.next("players", "COALESCE(MAX(colour) + 1, 0)")
	return row, cmp.Or(err, tx.makeRoom(tx.lockedRow.caps().players))
}

func unknownPlayer(idOrName string) *problem.Error {
	return problem.UnknownPlayer.New("player.not_found", idOrName)
}

// playerRows reads every row, merged ones too. It is one read, since a rename between pages could show a name twice.
func (s Scope) playerRows(ctx context.Context) (rows []domain.Player, err error) {
	err = s.query(ctx, func(tx *txn) error { return tx.own().Order("merged_into, name_key").Find(&rows).Error })
	return rows, err
}

// CreatePlayer adds a player who has no games yet.
func (s Scope) CreatePlayer(name string) (Player, error) {
	return write(s.locked(), func(tx *txn) (Player, error) {
		if err := tx.checkNameFree(name, ""); err != nil {
			return Player{}, problem.At("/name", err)
		}
		tx.announceAll()
		row, err := tx.addPlayer(name)
		return Player{Player: row.Player}, err
	})
}

// checkNameFree checks that text is a name, and leads to nobody but the player given.
func (tx *txn) checkNameFree(text, player string) error {
	name, err := domain.CleanPlayerName(text)
	if err != nil {
		return err
	}
	holder, err := tx.findPlayer(name)
	if errors.Is(err, gorm.ErrRecordNotFound) || err == nil && holder.ID == player {
		return nil
	} else if err != nil {
		return err
	}
	return problem.NameTaken.New("player.name_taken", name, holder.Name)
}

// changePlayer answers with the player whom change returns, once all their games have a new version.
func (s Scope) changePlayer(idOrName string, change func(*txn, playerRow) (playerRow, error)) (Player, error) {
	player, err := write(s.locked(), func(tx *txn) (Player, error) {
		row, err := tx.playerInPath(idOrName)
		if err == nil {
			row, err = change(tx, row)
		}
		if err != nil {
			return Player{}, err
		}
		return tx.describe(row)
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
			if err := tx.rename(&row, *change.Name); err != nil {
				return row, err
			}
		}
		if change.Archived != nil && *change.Archived != row.Archived {
			row.Archived = *change.Archived
			tx.announceAll()
		}
		return row, tx.Select("name", "name_key", "search_key", "former_keys", "archived").Updates(&row).Error
	})
}

// rename gives a row a new name, and clears the way for the caller to store it.
func (tx *txn) rename(row *playerRow, text string) error {
	if err := tx.checkNameFree(text, row.ID); err != nil {
		return problem.At("/name", err)
	}
	name, _ := domain.CleanPlayerName(text)
	if name == row.Name {
		return nil
	}
	if err := tx.unsettle(*row); err != nil {
		return err
	}
	if err := tx.forgetForeignIDs(row.ID); err != nil {
		return err
	}
	oldKey := row.NameKey
	row.setName(name)
	row.Remember(oldKey)
	// If it is the name of someone merged into this player, that row gives it up and keeps only its id.
	holder := tx.own().Model(&playerRow{}).Where("name_key = ? AND id <> ?", row.NameKey, row.ID)
	return holder.Update("name_key", gorm.Expr("id")).Error
}

// DeletePlayer removes a player who has no games.
func (s Scope) DeletePlayer(idOrName string) error {
	_, err := s.changePlayer(idOrName, func(tx *txn, row playerRow) (playerRow, error) {
		if played, err := tx.hasGame(row); err != nil {
			return row, err
		} else if played {
			return row, problem.Conflict.New("player.has_games", row.Name)
		}
		tx.announceAll()
		return row, tx.withMerged(row.ID).Delete(&playerRow{}).Error
	})
	return err
}

// forgetForeignIDs lets a rename part one of the household's own players from somebody whom
// an import took for them by their name, once that import has been taken back.
func (tx *txn) forgetForeignIDs(player string) error {
	const hasImportedGames = `EXISTS (SELECT 1 FROM seats JOIN games ON games.seq = game_seq
		WHERE player_id = players.id AND games.import_id <> '')`
	own := tx.Model(&playerRow{}).Where("id = ? AND foreign_ids <> '' AND import_id = ''", player)
	return own.Not(hasImportedGames).Update("foreign_ids", "").Error
}
