package models

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// serverSettingsRow is the one row of what the owner has chosen in place of a flag. Only SQLite has it.
type serverSettingsRow struct{ LAN bool }

// LAN reports whether the owner has let the local network in.
func (s *Store) LAN(ctx context.Context) (bool, error) {
	var row serverSettingsRow
	err := s.query(ctx, func(db *gorm.DB) error { return db.Take(&row).Error })
	return row.LAN, err
}

// SetLAN records whether the owner lets the local network in.
func (s *Store) SetLAN(open bool) error {
	return s.Home().commit(func(tx *txn) error {
		return tx.Model(&serverSettingsRow{}).Where("lan <> ?", open).Update("lan", open).Error
	})
}

// What whoever runs a server does from outside it. None of this migrates a database, since a server may be using it.

func visit(ctx context.Context, location string, mustExist bool) (*Store, error) {
	options := forCommands()
	options.KeepOlder, options.MustExist = true, mustExist
	return open(ctx, location, time.Now, options)
}

var operatorsKey = Key{Role: Owner, Label: "dicepad key"}

// NewHomeKey makes an owner key of the home household. It creates a database that is missing.
func NewHomeKey(ctx context.Context, location string) (secret string, created bool, err error) {
	store, err := visit(ctx, location, false)
	if err != nil {
		return "", false, err
	}
	_, secret, err = store.Home().CreateKey(operatorsKey)
	return secret, store.Created, errors.Join(err, store.Close())
}

// NewHouseholdKey makes an owner key of any household, for one that has lost its own.
func NewHouseholdKey(ctx context.Context, location, household string) (secret string, err error) {
	store, err := visit(ctx, location, true)
	if err != nil {
		return "", err
	}
	_, secret, err = Scope{store: store, household: household}.CreateKey(operatorsKey)
	if problem.CodeOf(err) == problem.Unauthorized {
		err = fmt.Errorf(`there is no household %q: "dicepad households" lists them`, household)
	}
	return secret, errors.Join(err, store.Close())
}

// HouseholdListing is what helps to tell whose a household is.
type HouseholdListing struct {
	ID         string
	Name       string
	Home       bool
	CreatedAt  time.Time
	Games      int
	LastPlayed domain.Day
	Players    []string `gorm:"-"`
}

// Households lists every household of a database, oldest first.
func Households(ctx context.Context, location string) (households []HouseholdListing, err error) {
	store, err := visit(ctx, location, true)
	if err != nil {
		return nil, err
	}
	var players []playerRow
	err = store.query(ctx, func(db *gorm.DB) error {
		const listing = `id, name, home, created_at,
			(SELECT COUNT(*) FROM games WHERE household_id = households.id) AS games,
			(SELECT COALESCE(MAX(played_on), '') FROM games WHERE household_id = households.id) AS last_played`
		return cmp.Or(
			db.Table("households").Select(listing).Where("NOT erasing").Order("created_at, id").Scan(&households).Error,
			db.Select("household_id, name").Where("merged_into = ''").Order("name_key").Find(&players).Error,
		)
	})
	names := map[string][]string{}
	for _, player := range players {
		names[player.HouseholdID] = append(names[player.HouseholdID], player.Name)
	}
	for i, household := range households {
		households[i].Players = names[household.ID]
	}
	return households, errors.Join(err, store.Close())
}
