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
	ID              string
	HouseholdID     string
	Name            string
	NameKey         string
	FormerKeys      string
	MergedInto      string
	ImportID        string
	Archived        bool
	UnsettledBefore int64
}

func (playerRow) TableName() string { return "players" }

// Player is someone who plays in a household.
type Player struct {
	ID   string
	Name string
	// Archived tells a pad not to offer the player.
	Archived bool
}

func (row playerRow) player() Player { return Player{row.ID, row.Name, row.Archived} }

func (row playerRow) formerKeys() []string {
	return strings.FieldsFunc(row.FormerKeys, func(r rune) bool { return r == '\n' })
}

// remember adds to the former names. Past the limit the first one stays, as old files are likeliest to use it.
func (row *playerRow) remember(keys ...string) {
	former := row.formerKeys()
	for _, key := range keys {
		if !slices.Contains(former, key) {
			former = append(former, key)
		}
	}
	former = slices.DeleteFunc(former, func(key string) bool { return key == row.NameKey })
	if excess := len(former) - domain.MaxFormerNames; excess > 0 {
		former = slices.Delete(former, 1, 1+excess)
	}
	row.FormerKeys = strings.Join(former, "\n")
}

// Players lists the household's players by name.
func (s Scope) Players(ctx context.Context) ([]Player, error) { return read(ctx, s, (*txn).players) }

func (tx *txn) players() (players []Player, err error) {
	err = tx.own().Model(&playerRow{}).Where("merged_into = ''").Order("name_key").Find(&players).Error
	return players, err
}

// Player finds a player by id or by name.
func (s Scope) Player(ctx context.Context, idOrName string) (Player, error) {
	row, err := read(ctx, s, func(tx *txn) (playerRow, error) { return tx.playerInPath(idOrName) })
	return row.player(), err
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
		err = tx.own().Take(&row, "name_key = ?", domain.NameKey(text)).Error
	}
	if err == nil && row.MergedInto != "" {
		return tx.findPlayer(row.MergedInto)
	}
	return row, err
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
	return playerRow{
		ID:          domain.NewID("p"),
		HouseholdID: tx.household,
		Name:        name,
		NameKey:     domain.NameKey(name),
		ImportID:    tx.importID,
	}, tx.makeRoom(tx.caps.players)
}

func unknownPlayer(idOrName string) *problem.Error {
	return problem.UnknownPlayer.New("player.not_found", idOrName)
}

// playerRows reads every row, merged ones too. It is one read, since a rename between pages could show a name twice.
func (s Scope) playerRows(ctx context.Context) (rows []playerRow, err error) {
	err = s.query(ctx, func(tx *txn) error { return tx.own().Order("merged_into, name_key").Find(&rows).Error })
	return rows, err
}

// CreatePlayer adds a player who has no games yet.
func (s Scope) CreatePlayer(name string) (Player, error) {
	return write(s, func(tx *txn) (Player, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return Player{}, err
		}
		if err := tx.checkNameFree(name, ""); err != nil {
			return Player{}, problem.At("/name", err)
		}
		tx.announceAll()
		row, err := tx.addPlayer(name)
		return row.player(), err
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

func (s Scope) changePlayer(idOrName string, change func(*txn, playerRow) (Player, error)) (player Player, err error) {
	err = s.settled(func() error {
		return s.commit(func(tx *txn) error {
			if _, err := tx.lockHousehold(); err != nil {
				return err
			}
			row, err := tx.playerInPath(idOrName)
			if err == nil {
				player, err = change(tx, row)
			}
			return err
		})
	})
	return player, err
}

// PlayerChange holds what to change about a player. A nil field stays as it is.
type PlayerChange struct {
	Name     *string
	Archived *bool
}

// UpdatePlayer renames or archives a player.
func (s Scope) UpdatePlayer(idOrName string, change PlayerChange) (Player, error) {
	return s.changePlayer(idOrName, func(tx *txn, row playerRow) (Player, error) {
		if change.Name != nil {
			if err := tx.rename(&row, *change.Name); err != nil {
				return Player{}, err
			}
		}
		if change.Archived != nil && *change.Archived != row.Archived {
			row.Archived = *change.Archived
			tx.announceAll()
		}
		return row.player(), tx.Select("name", "name_key", "former_keys", "archived").Updates(&row).Error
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
	oldKey := row.NameKey
	row.Name, row.NameKey = name, domain.NameKey(name)
	row.remember(oldKey)
	// If it is the name of someone merged into this player, that row gives it up and keeps only its id.
	holder := tx.own().Model(&playerRow{}).Where("name_key = ? AND id <> ?", row.NameKey, row.ID)
	return holder.Update("name_key", gorm.Expr("id")).Error
}

// MergePlayer hands a player's games to another. The old id and name lead to the one who remains.
func (s Scope) MergePlayer(idOrName, into string) (Player, error) {
	return s.changePlayer(idOrName, func(tx *txn, row playerRow) (Player, error) {
		heir, err := tx.findPlayer(into)
		if err != nil {
			return Player{}, problem.At("/into", orRefusal(err, unknownPlayer(into)))
		}
		if heir.ID == row.ID {
			return Player{}, problem.Conflict.New("player.already_merged", heir.Name)
		}
		if shared, err := tx.hasGame(row, heir); err != nil {
			return Player{}, err
		} else if shared {
			return Player{}, problem.Conflict.New("player.sat_together", row.Name, heir.Name)
		}
		if err := tx.withMerged(row).Update("merged_into", heir.ID).Error; err != nil {
			return Player{}, err
		}
		row.MergedInto = heir.ID
		return heir.player(), tx.unsettle(row)
	})
}

// DeletePlayer removes a player who has no games.
func (s Scope) DeletePlayer(idOrName string) error {
	_, err := s.changePlayer(idOrName, func(tx *txn, row playerRow) (Player, error) {
		if played, err := tx.hasGame(row); err != nil {
			return Player{}, err
		} else if played {
			return Player{}, problem.Conflict.New("player.has_games", row.Name)
		}
		tx.announceAll()
		return Player{}, tx.withMerged(row).Delete(&playerRow{}).Error
	})
	return err
}

// hasGame reports whether a player has sat in any game, together with the others if some are given.
func (tx *txn) hasGame(player playerRow, others ...playerRow) (bool, error) {
	ids, err := tx.seatedAs(player)
	if err != nil {
		return false, err
	}
	seats := tx.Table("seats own").Where("player_id IN ?", ids)
	for _, other := range others {
		if ids, err = tx.seatedAs(other); err != nil {
			return false, err
		}
		seats = seats.Where("EXISTS (SELECT 1 FROM seats WHERE game_seq = own.game_seq AND player_id IN ?)", ids)
	}
	var games []int64
	err = seats.Limit(1).Pluck("game_seq", &games).Error
	return len(games) > 0, err
}

// withMerged finds a player's row, and the rows that lead to it.
func (tx *txn) withMerged(player playerRow) *gorm.DB {
	return tx.Model(&playerRow{}).Where("id = ? OR merged_into = ?", player.ID, player.ID)
}

// leadsTo is the id of the player whom the row's name means.
func (row playerRow) leadsTo() string { return cmp.Or(row.MergedInto, row.ID) }
