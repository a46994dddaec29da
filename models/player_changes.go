package models

import (
	"errors"

	"dicepad/models/domain"

	"gorm.io/gorm"
)

// CreatePlayer adds a player who has no games yet.
func (s Scope) CreatePlayer(name string) (Player, error) {
	return write(s, func(tx *txn) (Player, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return Player{}, err
		}
		if err := tx.checkNameFree(name, ""); err != nil {
			return Player{}, domain.InField("/name", err)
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
	return domain.Refuse(domain.NameTaken, say("player.name_taken", name, holder.Name))
}

func (s Scope) changePlayer(idOrName string, change func(*txn, playerRow) (Player, error)) (Player, error) {
	return write(s, func(tx *txn) (Player, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return Player{}, err
		}
		row, err := tx.playerInPath(idOrName)
		if err != nil {
			return Player{}, err
		}
		return change(tx, row)
	})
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

// RenamePlayer changes a player's name in every game.
func (s Scope) RenamePlayer(idOrName, text string) (Player, error) {
	return s.UpdatePlayer(idOrName, PlayerChange{Name: &text})
}

// rename gives a row a new name, and clears the way for the caller to store it.
func (tx *txn) rename(row *playerRow, text string) error {
	if err := tx.checkNameFree(text, row.ID); err != nil {
		return domain.InField("/name", err)
	}
	name, _ := domain.CleanPlayerName(text)
	if name == row.Name {
		return nil
	}
	if err := tx.touchGamesOf(*row); err != nil {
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
			return Player{}, domain.InField("/into", orRefusal(err, unknownPlayer(into)))
		}
		if heir.ID == row.ID {
			return Player{}, conflict(say("player.already_merged", heir.Name))
		}
		var shared int64
		if err := tx.gamesWith(row).Where("game_seq IN (?)", tx.gamesWith(heir)).Count(&shared).Error; err != nil {
			return Player{}, err
		}
		if shared > 0 {
			return Player{}, conflict(say("player.sat_together", row.Name, heir.Name))
		}
		if err := tx.touchGamesOf(row); err != nil {
			return Player{}, err
		}
		if err := tx.Model(&seatRow{}).Where("player_id = ?", row.ID).Update("player_id", heir.ID).Error; err != nil {
			return Player{}, err
		}
		return heir.player(), tx.withMerged(row).Update("merged_into", heir.ID).Error
	})
}

// DeletePlayer removes a player who has no games.
func (s Scope) DeletePlayer(idOrName string) error {
	_, err := s.changePlayer(idOrName, func(tx *txn, row playerRow) (Player, error) {
		var games int64
		if err := tx.gamesWith(row).Count(&games).Error; err != nil {
			return Player{}, err
		}
		if games > 0 {
			return Player{}, conflict(say("player.has_games", row.Name))
		}
		tx.announceAll()
		return Player{}, tx.withMerged(row).Delete(&playerRow{}).Error
	})
	return err
}

func (tx *txn) gamesWith(player playerRow) *gorm.DB {
	return tx.Model(&seatRow{}).Select("game_seq").Where("player_id = ?", player.ID)
}

// withMerged finds a player's row, and the rows that lead to it.
func (tx *txn) withMerged(player playerRow) *gorm.DB {
	return tx.own().Model(&playerRow{}).Where("? IN (id, merged_into)", player.ID)
}

// touchGamesOf raises the version of every game that shows the player. It also
// locks them, so it comes before any change to the player or the seats.
func (tx *txn) touchGamesOf(player playerRow) error {
	tx.announceAll()
	return tx.Table("games").Where("seq IN (?)", tx.gamesWith(player)).
		Updates(map[string]any{"version": gorm.Expr("version + 1"), "updated_at": tx.now}).Error
}
