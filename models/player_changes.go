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
			return Player{}, domain.InField("/into", orRefusal(err, unknownPlayer(into)))
		}
		if heir.ID == row.ID {
			return Player{}, conflict(say("player.already_merged", heir.Name))
		}
		if shared, err := tx.hasGame(row, heir); err != nil {
			return Player{}, err
		} else if shared {
			return Player{}, conflict(say("player.sat_together", row.Name, heir.Name))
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
			return Player{}, conflict(say("player.has_games", row.Name))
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
