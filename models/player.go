package models

import (
	"context"
	"errors"
	"slices"
	"strings"

	"dicepad/models/domain"

	"gorm.io/gorm"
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

func unknownPlayer(idOrName string) *Error {
	return domain.Refuse(domain.UnknownPlayer, say("player.not_found", idOrName))
}
