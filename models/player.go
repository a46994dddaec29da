package models

import (
	"context"
	"errors"
	"strings"

	"dicepad/models/domain"

	"gorm.io/gorm"
)

type playerRow struct {
	ID          string
	HouseholdID string
	Name        string
	NameKey     string
	FirstKey    string
	MergedInto  string
	ImportID    string
	Archived    bool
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
	return tx.addPlayer(idOrName, "")
}

func (tx *txn) addPlayer(text, mergedInto string) (playerRow, error) {
	name, err := domain.CleanPlayerName(text)
	if err != nil {
		return playerRow{}, err
	}
	if err := tx.makeRoom(tx.caps.players); err != nil {
		return playerRow{}, err
	}
	row := playerRow{
		ID: domain.NewID("p"), HouseholdID: tx.household,
		Name: name, NameKey: domain.NameKey(name), FirstKey: domain.NameKey(name),
		MergedInto: mergedInto, ImportID: tx.importID,
	}
	return row, tx.Create(&row).Error
}

func unknownPlayer(idOrName string) *Error {
	return domain.Refuse(domain.UnknownPlayer, say("player.not_found", idOrName))
}
