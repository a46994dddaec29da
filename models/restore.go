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

func (r *restorer) prepare(ctx context.Context, store *Store) error {
	if r.OverItself = r.home == store.home; !r.OverItself {
		r.households = nil
	}
	job := longJob{ctx: ctx, scope: store.Home()}
	job.commit(r.carryAccessOver)
	job.do(func() error { return store.SetLAN(r.lan) })
	job.do(func() error { return store.finishErasures(ctx) })
	r.Games = job.renewVersions(r.lastVersion)
	job.do(func() error { return store.scrub(store.db.(*sqlite.Database)) })
	job.do(func() error { return store.query(ctx, inspectGames) })
	if _, ok := errors.AsType[damagedGames](job.err); ok {
		r.Damage = job.err
		return nil
	}
	return job.err
}

func (r *restorer) carryAccessOver(tx *txn) error {
	tx.run(tx.Delete(&invitationRow{}, "TRUE")) // any of them may have been used since
	inCopy := map[string]bool{}
	for _, household := range find[householdRow](tx, tx.Where("NOT erasing").Order("created_at, id")) {
		inCopy[household.ID] = true
		if _, known := r.households[household.ID]; !known {
			r.WithOldKeys = append(r.WithOldKeys, household.household())
		}
	}
	for id, isThere := range r.households {
		switch tx.household = id; {
		case !isThere:
			if tx.beginErasure(); inCopy[id] {
				r.Erased++
			}
		case inCopy[id]:
			tx.run(tx.own().Delete(&keyRow{}))
		default:
			r.Missing++
		}
	}
	for _, key := range r.keys {
		if tx.household = key.HouseholdID; !r.households[tx.household] || !inCopy[tx.household] {
			continue
		}
		key.Seq = 0       // another household's key may have it in the copy
		if r.format < 3 { // which did not yet say where a following key stops
			key.StopsAt = tx.firstRematchOfAnotherDay(key.Key)
		}
		tx.run(tx.Create(&key)) // one by one, since SQLite has no DEFAULT for a row among many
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
	job := longJob{ctx: ctx, scope: store.Home()}
	games = job.renewVersions(0)
	return games, store.OlderCopy, errors.Join(job.err, store.Close())
}

// versionEpoch is 2026. The seconds since then fit a version for 68 years.
var versionEpoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// renewVersions gives every game of a restored database a version that it cannot have had since, so that no client
// takes its own copy for the restored one. That is past the highest one known to have been given, and past the
// clock's seconds, since the same backup may be restored again and no game changes more than once a second for long.
func (j *longJob) renewVersions(highest int64) (games int64) {
	const leastStep = 1000
	floor, after := max(highest, int64(j.scope.store.Now().Sub(versionEpoch).Seconds())), int64(0)
	version := gorm.Expr("? + CASE WHEN version > ? THEN version ELSE ? END", leastStep, floor, floor)
	j.repeat(func(tx *txn) bool {
		later := tx.Model(&gameRow{}).Select("seq").Where("seq > ?", after)
		batch := find[int64](tx, later.Order("seq").Limit(rowsPerBatch))
		if len(batch) > 0 {
			after, games = batch[len(batch)-1], games+int64(len(batch))
			tx.touchGames(tx.Where("seq IN ?", batch), columns{"version": version})
		}
		return len(batch) > 0
	})
	return games
}
