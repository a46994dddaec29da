package models

import (
	"context"
	"errors"
	"fmt"
	"time"
	_ "time/tzdata" // the machine may have no zone files

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/scoring"
)

type householdRow struct {
	ID        string
	Home      bool
	Name      string
	TimeZone  string
	CreatedAt time.Time
}

func (householdRow) TableName() string { return "households" }

// findHome looks up the home household, and makes it in a new database.
func (s *Store) findHome(ctx context.Context) error {
	var home householdRow
	err := s.reads.WithContext(ctx).Take(&home, "home").Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		home, err = write(Scope{store: s}, func(tx *txn) (row householdRow, err error) {
			// Another server may be starting too.
			fresh := householdRow{ID: newID("h"), Home: true, Name: "Home", CreatedAt: tx.now}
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

// lockHousehold makes the writes that add or change players take turns. It
// comes before any lock on a game.
func (tx *txn) lockHousehold() (householdRow, error) {
	var row householdRow
	err := tx.Clauses(clause.Locking{Strength: "NO KEY UPDATE"}).Take(&row, "id = ?", tx.household).Error
	return row, orRefusal(err, refuse(scoring.NotFound, "This household no longer exists."))
}

// today is the day in the household's time zone, which may not be the day in UTC.
func (s *Store) today(household householdRow) (Day, error) {
	now := s.clock()
	if household.TimeZone != "" {
		zone, err := time.LoadLocation(household.TimeZone)
		if err != nil {
			return "", err
		}
		now = now.In(zone)
	}
	return Day(now.Format(time.DateOnly)), nil
}
