package models

import (
	"errors"
	"strings"

	"gorm.io/gorm"
)

type playerRow struct {
	ID          string
	HouseholdID string
	Name        string
	NameKey     string
	MergedInto  string
}

func (playerRow) TableName() string { return "players" }

// findPlayer looks a player up by id or by name. It returns gorm.ErrRecordNotFound if there is none.
func (tx *txn) findPlayer(idOrName string) (playerRow, error) {
	var row playerRow
	text, err := cleanName(idOrName)
	switch {
	case err != nil:
		return row, gorm.ErrRecordNotFound
	case idShape.MatchString(text):
		err = tx.own().Take(&row, "id = ?", text).Error
	default:
		err = tx.own().Take(&row, "name_key = ?", nameKey(text)).Error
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
	if idShape.MatchString(strings.TrimSpace(idOrName)) {
		return row, unknownPlayer(idOrName)
	}
	return tx.addPlayer(idOrName)
}

func (tx *txn) addPlayer(text string) (playerRow, error) {
	name, err := cleanPlayerName(text)
	if err != nil {
		return playerRow{}, err
	}
	if err := tx.makeRoom(playerRow{}, tx.caps.players, "players"); err != nil {
		return playerRow{}, err
	}
	row := playerRow{ID: newID("p"), HouseholdID: tx.household, Name: name, NameKey: nameKey(name)}
	return row, tx.Create(&row).Error
}

func unknownPlayer(idOrName string) *Error {
	return refuse(UnknownPlayer, "There is no player %.70q.", idOrName)
}
