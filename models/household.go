package models

import (
	"context"
	"errors"
	"fmt"
	"time"

	"dicepad/models/domain"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type householdRow struct {
	ID        string
	Home      bool
	Name      string
	TimeZone  string
	Erasing   bool
	CreatedAt time.Time
}

func (householdRow) TableName() string { return "households" }

// findHome looks up the home household, and makes it in a new database.
func (s *Store) findHome(ctx context.Context) error {
	var home householdRow
	err := s.query(ctx, func(db *gorm.DB) error { return db.Take(&home, "home").Error })
	if errors.Is(err, gorm.ErrRecordNotFound) {
		home, err = write(Scope{store: s}, func(tx *txn) (row householdRow, err error) {
			// Another server may be starting too.
			fresh := householdRow{ID: domain.NewID("h"), Home: true, Name: "Home", CreatedAt: tx.now}
			if err := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&fresh).Error; err != nil {
				return row, err
			}
			err = tx.Take(&row, "home").Error
			return row, err
		})
	}
	if err != nil {
		return fmt.Errorf("cannot read the database %s: %w", s.Location, err)
	}
	s.home = home.ID
	return nil
}

// lockHousehold makes the writes that add or change players, games and keys take
// turns. It comes before any lock on a game. It is too weak to block the foreign
// key checks of a turn, which would deadlock.
func (tx *txn) lockHousehold() (householdRow, error) {
	var row householdRow
	err := tx.lockingHousehold().Take(&row).Error
	tx.caps, tx.counts = row.caps(), map[string]int64{}
	return row, orRefusal(err, householdGone())
}

func (tx *txn) lockingHousehold() *gorm.DB {
	return tx.Clauses(clause.Locking{Strength: "NO KEY UPDATE"}).Where("id = ? AND NOT erasing", tx.household)
}

func householdGone() *Error { return domain.Refuse(domain.Unauthorized, say("household.deleted")) }

func (row householdRow) household() Household {
	if row.TimeZone == "" {
		row.TimeZone = serverTimeZone()
	}
	return Household{ID: row.ID, Name: row.Name, TimeZone: row.TimeZone}
}

// Household describes the scope's household.
func (s Scope) Household(ctx context.Context) (Household, error) {
	var row householdRow
	err := s.query(ctx, func(tx *txn) error { return tx.Take(&row, "id = ?", s.household).Error })
	return row.household(), orRefusal(err, householdGone())
}

// HouseholdChange holds what to change about a household. A nil field stays as it is.
type HouseholdChange struct {
	Name     *string
	TimeZone *string // "" follows the server
}

// Check reports whether the change would be refused.
func (c HouseholdChange) Check() error { return c.apply(&householdRow{}) }

func (c HouseholdChange) apply(row *householdRow) (err error) {
	if c.Name != nil {
		if row.Name, err = domain.CleanName(*c.Name); err != nil {
			return domain.InField("/name", err)
		}
	}
	if c.TimeZone != nil {
		row.TimeZone = *c.TimeZone
	}
	return domain.InField("/time_zone", checkTimeZone(row.TimeZone))
}

// UpdateHousehold changes the household's name or time zone.
func (s Scope) UpdateHousehold(change HouseholdChange) (Household, error) {
	return write(s, func(tx *txn) (Household, error) {
		row, err := tx.lockHousehold()
		if err != nil {
			return Household{}, err
		}
		if err := change.apply(&row); err != nil {
			return Household{}, err
		}
		return row.household(), tx.Select("name", "time_zone").Updates(&row).Error
	})
}

// SignUp makes a household with an owner key, and a further one for each label. It returns their secrets.
func (s *Store) SignUp(details HouseholdChange, labels ...string) (household Household, secrets []string, err error) {
	row := householdRow{ID: domain.NewID("h")}
	if err := details.apply(&row); err != nil {
		return Household{}, nil, err
	}
	secrets, err = write(Scope{store: s, household: row.ID}, func(tx *txn) (secrets []string, err error) {
		row.CreatedAt = tx.now
		if err := tx.Create(&row).Error; err != nil {
			return nil, err
		}
		for _, label := range append([]string{""}, labels...) {
			_, secret, err := tx.addKey(Key{Role: Owner, Label: label})
			if err != nil {
				return nil, err
			}
			secrets = append(secrets, secret)
		}
		return secrets, nil
	})
	return row.household(), secrets, err
}
