package models

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/models/domain"
	"dicepad/models/internal/sqlite"
	"dicepad/scoring/problem"
)

type householdRow struct {
	ID        string
	Home      bool
	Name      string
	TimeZone  string
	Erasing   bool
	Importer  string
	CreatedAt time.Time
}

// findHome looks up the home household, and makes it in a new database.
func (s *Store) findHome(ctx context.Context) error {
	var home householdRow
	err := s.query(ctx, func(db *gorm.DB) error { return db.Take(&home, "home").Error })
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = Scope{store: s}.commit(func(tx *txn) error {
			fresh := householdRow{ID: domain.NewID("h"), Home: true, Name: "Home", CreatedAt: tx.now}
			tx.run(tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&fresh)) // another server may be starting too
			return tx.Take(&home, "home").Error
		})
	}
	if err != nil {
		return fmt.Errorf("cannot read the database %s: %w", s.Location, err)
	}
	s.home = home.ID
	return nil
}

// locked returns a scope for the writes that add or change players, games and keys, which take turns.
func (s Scope) locked() Scope {
	s.locks = true
	return s
}

// lockHousehold comes before any lock on a game. It is too weak to block the foreign
// key checks of a turn, which would deadlock.
func (tx *txn) lockHousehold() (err error) {
	if !tx.locks {
		return nil
	}
	tx.lockedRow, err = tx.householdRow(tx.Clauses(clause.Locking{Strength: "NO KEY UPDATE"}).Where("NOT erasing"))
	if err == nil && tx.importer != "" && tx.importer != tx.lockedRow.Importer {
		return problem.Conflict.New("import.running")
	}
	return err
}

func (tx *txn) householdRow(query *gorm.DB) (householdRow, error) {
	row, found := take[householdRow](tx, query.Where("id = ?", tx.household))
	if !found {
		return row, problem.Unauthorized.New("household.deleted")
	}
	return row, nil
}

func (s Scope) readHousehold(ctx context.Context) (householdRow, error) {
	return query(ctx, s, func(tx *txn) (householdRow, error) { return tx.householdRow(tx.DB) })
}

func (row householdRow) household() domain.Household {
	if row.TimeZone == "" {
		row.TimeZone = serverTimeZone(time.Now())
	}
	return domain.Household{ID: row.ID, Name: row.Name, TimeZone: row.TimeZone}
}

// Household describes the scope's household.
func (s Scope) Household(ctx context.Context) (domain.Household, error) {
	row, err := s.readHousehold(ctx)
	return row.household(), err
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
			return problem.At("/name", err)
		}
	}
	if c.TimeZone != nil {
		row.TimeZone = *c.TimeZone
	}
	return problem.At("/time_zone", checkTimeZone(row.TimeZone))
}

// UpdateHousehold changes the household's name or time zone.
func (s Scope) UpdateHousehold(change HouseholdChange) (domain.Household, error) {
	return write(s.locked(), func(tx *txn) (domain.Household, error) {
		row := &tx.lockedRow
		if err := change.apply(row); err != nil {
			return domain.Household{}, err
		}
		return row.household(), tx.Select("name", "time_zone").Updates(row).Error
	})
}

// SignUp makes a household with an owner key, and a further one for each label. It returns their secrets.
func (s *Store) SignUp(details HouseholdChange, labels ...string) (domain.Household, []string, error) {
	row := householdRow{ID: domain.NewID("h")}
	if err := details.apply(&row); err != nil {
		return domain.Household{}, nil, err
	}
	secrets, err := write(Scope{store: s, household: row.ID}, func(tx *txn) (secrets []string, err error) {
		row.CreatedAt = tx.now
		tx.run(tx.Create(&row))
		tx.lockedRow = row // nobody else can see it yet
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

// EraseHousehold removes a signed-up household and all that it holds. Its keys go
// in the first commit. If the rest is interrupted, the hourly chores finish it.
func (s Scope) EraseHousehold(ctx context.Context) error {
	err := s.locked().commit(func(tx *txn) error {
		if tx.lockedRow.Home {
			return problem.Conflict.New("household.home_stays")
		}
		tx.beginErasure()
		return nil
	})
	if err != nil {
		return err
	}
	return s.eraseRows(context.WithoutCancel(ctx))
}

// erasedRow remembers a household that was erased, so that no restore brings it back.
type erasedRow struct {
	ID       string
	Scrubbed bool
}

func (erasedRow) TableName() string { return "erased_households" }

func (tx *txn) beginErasure() {
	tx.announceAll()
	tx.run(tx.own().Delete(&invitationRow{}))
	tx.run(tx.own().Delete(&keyRow{}))
	tx.run(tx.Save(&erasedRow{ID: tx.household}))
	tx.run(tx.Model(&householdRow{ID: tx.household}).Update("erasing", true))
}

func (s Scope) eraseRows(ctx context.Context) error {
	job := longJob{ctx: ctx, scope: s}
	job.repeat(func(tx *txn) bool { return tx.eraseBatch(&gameRow{}, tx.own()) })
	job.repeat(func(tx *txn) bool { return tx.eraseBatch(&receiptRow{}, tx.own()) })
	job.commit(func(tx *txn) error { return tx.own().Delete(&playerRow{}).Error })
	job.commit(func(tx *txn) error { return tx.own().Delete(&rulesRow{}).Error })
	job.commit(func(tx *txn) error { return tx.own().Delete(&importRow{}).Error })
	job.commit(func(tx *txn) error { return tx.Delete(&householdRow{ID: tx.household}).Error })
	return job.err
}

// eraseBatch erases some of the rows that a query finds. A game takes its seats and fingerprints along.
func (tx *txn) eraseBatch(table any, which *gorm.DB) (more bool) {
	limit := rowsPerBatch
	if _, isGames := table.(*gameRow); isGames {
		limit /= 5 // each may have a hundred seats and thousands of turns, which SQLite overwrites
	}
	return tx.run(tx.Delete(table, "seq IN (?)", which.Model(table).Select("seq").Limit(limit)))
}

func (s *Store) finishErasures(ctx context.Context) error {
	return s.forHouseholds(ctx, Scope.eraseRows, func(db *gorm.DB) *gorm.DB {
		return db.Model(&householdRow{}).Select("id").Where("erasing")
	})
}

// scrub rebuilds the file if a household has been erased from it. SQLite blanks what it deletes,
// but not the stale copies that it leaves when it moves rows between pages, nor what an earlier release deleted.
func (s *Store) scrub(file *sqlite.Database) error {
	var erased []string
	err := s.query(context.Background(), func(db *gorm.DB) error {
		whollyGone := db.Model(&erasedRow{}).Where("NOT scrubbed AND id NOT IN (SELECT id FROM households)")
		return whollyGone.Pluck("id", &erased).Error
	})
	if err != nil || len(erased) == 0 {
		return err
	}
	if err := file.Rebuild(); err != nil {
		return err
	}
	err = s.Home().commit(func(tx *txn) error {
		return tx.Model(&erasedRow{}).Where("id IN ?", erased).Update("scrubbed", true).Error
	})
	return errors.Join(err, file.EmptyLog())
}
