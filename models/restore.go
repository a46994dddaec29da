package models

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/sqlite"
)

// Restored says what a restore did.
type Restored struct {
	// Replaced is the folder that keeps what was there, or "" if there was nothing.
	Replaced string
	// Games is how many got a new version.
	Games int64
	// GamesBefore is how many the database that was replaced had, if that could be read.
	GamesBefore int64
	// OverItself is true if it replaced the same database, whose keys could be read.
	OverItself bool
	// WithOldKeys has the households that got the copy's keys.
	WithOldKeys []domain.Household
	// Erased counts the copy's households that were erased since, and stay so.
	Erased int
	// Missing counts the households that are newer than the copy, and so are gone.
	Missing int
	// Damage names the copy's damaged games, if it has any.
	Damage error
}

// Restore puts a backup in the place of a SQLite database that is not being served.
// All is done on a copy, so a restore that is killed has either changed nothing or is complete.
func Restore(ctx context.Context, location, backup string) (Restored, error) {
	if IsPostgres(location) {
		return Restored{},
			errors.New(`dicepad restores only SQLite: use psql or pg_restore, and then "dicepad renew-versions"`)
	}
	var r restorer
	replaced, err := sqlite.Restore(ctx, location, backup, forCommands(), &r)
	r.Replaced = replaced
	return r.Restored, err
}

// restorer takes from the present database what a backup must not undo.
type restorer struct {
	Restored
	home        string          // "" unless who may get in could be read
	households  map[string]bool // true for one that is there, and false for one that was erased
	keys        []keyRow
	format      int64
	lan         bool
	lastVersion int64
}

// ReadPresent reads only a few small tables, which may be whole in a file that is not.
func (r *restorer) ReadPresent(db *gorm.DB, format int64) {
	var households []householdRow
	var erased []erasedRow
	var settings serverSettingsRow
	err := cmp.Or(db.Find(&households).Error, db.Order("seq").Find(&r.keys).Error)
	if r.format = format; format >= 3 {
		err = cmp.Or(err, db.Find(&erased).Error)
		db.Take(&settings) // if it fails, the network stays shut out
	}
	r.lan = settings.LAN
	db.Model(&gameRow{}).Select("COALESCE(MAX(version), 0)").Scan(&r.lastVersion) // if it fails, the clock will do
	db.Model(&gameRow{}).Count(&r.GamesBefore)
	if err != nil {
		return
	}
	r.households = map[string]bool{}
	for _, household := range erased {
		r.households[household.ID] = false
	}
	for _, household := range households {
		r.households[household.ID] = !household.Erasing
		if household.Home {
			r.home = household.ID
		}
	}
}

// Prepare upgrades the copy if need be, and makes it what the database is to be.
func (r *restorer) Prepare(ctx context.Context, draft string) error {
	store, err := open(ctx, draft, time.Now, forCommands())
	if err != nil {
		return err
	}
	return errors.Join(r.prepare(ctx, store), store.Close())
}

func (r *restorer) prepare(ctx context.Context, store *Store) (err error) {
	if r.OverItself = r.home == store.home; !r.OverItself {
		r.households = nil
	}
	if err := store.Home().commit(r.carryAccessOver); err != nil {
		return err
	}
	if err := store.SetLAN(r.lan); err != nil {
		return err
	}
	if err := store.finishErasures(ctx); err != nil {
		return err
	}
	if r.Games, err = store.renewVersions(ctx, r.lastVersion); err != nil {
		return err
	}
	if err := store.scrub(store.db.(*sqlite.Database)); err != nil {
		return err
	}
	err = store.query(ctx, func(db *gorm.DB) error { return inspectGames(ctx, db) })
	if _, ok := errors.AsType[damagedGames](err); ok {
		r.Damage, err = err, nil
	}
	return err
}

func (r *restorer) carryAccessOver(tx *txn) error {
	var copied []householdRow
	if err := tx.Order("created_at, id").Find(&copied, "NOT erasing").Error; err != nil {
		return err
	}
	if err := tx.Delete(&invitationRow{}, "TRUE").Error; err != nil { // any of them may have been used since
		return err
	}
	inCopy := map[string]bool{}
	for _, household := range copied {
		inCopy[household.ID] = true
		if _, known := r.households[household.ID]; !known {
			r.WithOldKeys = append(r.WithOldKeys, household.household())
		}
	}
	keys := map[string][]keyRow{}
	for _, key := range r.keys {
		keys[key.HouseholdID] = append(keys[key.HouseholdID], key)
	}
	for id, isThere := range r.households {
		var err error
		switch theirs := (Scope{store: tx.store, household: id}).txnOn(tx.DB); {
		case !isThere:
			if err = theirs.beginErasure(); inCopy[id] {
				r.Erased++
			}
		case inCopy[id]:
			err = r.replaceKeys(theirs, keys[id])
		default:
			r.Missing++
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *restorer) replaceKeys(tx *txn, keys []keyRow) (err error) {
	if err := tx.own().Delete(&keyRow{}).Error; err != nil {
		return err
	}
	for _, key := range keys {
		key.Seq = 0       // another household's key may have it in the copy
		if r.format < 3 { // which did not yet say where a following key stops
			if key.StopsAt, err = tx.firstRematchOfAnotherDay(key.Key); err != nil {
				return err
			}
		}
		if err := tx.Create(&key).Error; err != nil { // one by one, since SQLite has no DEFAULT for a row among many
			return err
		}
	}
	return nil
}

// RenewVersions is for a database that was restored by other means than Restore.
// The database is upgraded if need be, and olderCopy is then as in a Store.
func RenewVersions(ctx context.Context, location string) (games int64, olderCopy string, err error) {
	options := forCommands() // the backup may be an older release's, and no server is using it
	options.MustExist = true
	store, err := open(ctx, location, time.Now, options)
	if err != nil {
		return 0, "", err
	}
	games, err = store.renewVersions(ctx, 0)
	return games, store.OlderCopy, errors.Join(err, store.Close())
}

// versionEpoch is 2026. The seconds since then fit a version for 68 years.
var versionEpoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// renewVersions gives every game of a restored database a version that it cannot have had since, so that no client
// takes its own copy for the restored one. That is past the highest one known to have been given, and past the
// clock's seconds, since the same backup may be restored again and no game changes more than once a second for long.
func (s *Store) renewVersions(ctx context.Context, highest int64) (games int64, err error) {
	const leastStep = 1000
	floor, after := max(highest, int64(s.Now().Sub(versionEpoch).Seconds())), int64(0)
	err = Scope{store: s}.inBatches(ctx, func(tx *txn) *gorm.DB {
		var batch []int64
		found := tx.Model(&gameRow{}).Where("seq > ?", after).Order("seq").Limit(rowsPerBatch).Pluck("seq", &batch)
		if len(batch) == 0 {
			return found
		}
		after, games = batch[len(batch)-1], games+int64(len(batch))
		version := gorm.Expr("? + CASE WHEN version > ? THEN version ELSE ? END", leastStep, floor, floor)
		return tx.touchGames(tx.Where("seq IN ?", batch), columns{"version": version})
	})
	return games, err
}
