package models

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"gorm.io/gorm"

	"dicepad/models/internal/sqlite"
)

var errOnlySQLite = errors.New("dicepad backs up only SQLite: use pg_dump for PostgreSQL")

// Backup copies a SQLite database as of one moment, even while it is being served.
// The copy gets its name only once it is whole, checked and on disk.
func Backup(ctx context.Context, location, destination string) error {
	if IsPostgres(location) {
		return errOnlySQLite
	}
	return sqlite.Backup(ctx, location, destination, upgradingSchema)
}

// BackUpDaily keeps copies in a folder: one before it returns, and one a day until the store is closed.
// It fails only if the folder is of no use. A copy that fails is logged, and tried again every hour.
func (s *Store) BackUpDaily(ctx context.Context, folder string, log *slog.Logger) error {
	if IsPostgres(s.Location) {
		return errOnlySQLite
	}
	rotation, err := sqlite.NewRotation(s.Location, folder)
	if err != nil {
		return err
	}
	var last time.Time
	backUp := func(ctx context.Context) error {
		now := s.clock().Round(0) // by the wall's clock, which unlike a timer goes on while a laptop sleeps
		if now.Sub(last).Abs() < 24*time.Hour {
			return nil
		}
		added, err := rotation.BackUp(ctx, now)
		if added != "" {
			log.Info("backed up", "file", added)
		}
		if err == nil {
			last = now
		}
		return err
	}
	_ = backUp(ctx) // if it fails, the chore tries again at once, and says why
	s.every(time.Hour, log, "the backup failed", backUp)
	return nil
}

// versionEpoch is 2026. The seconds since then fit a version for 68 years.
var versionEpoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// RenewVersions is for a database that was restored from a backup. It gives every game a version that it cannot
// have had since, so that no client takes its own copy for the restored one. The version comes from the clock,
// since the same backup may be restored again, and no game changes more than once a second for long.
// The database is upgraded if need be, and olderCopy is then as in a Store.
func RenewVersions(ctx context.Context, location string) (games int64, olderCopy string, err error) {
	schema := upgradingSchema // the backup may be an older release's, and no server is using it
	schema.MustExist = true
	store, err := open(ctx, location, time.Now, schema)
	if err != nil {
		return 0, "", err
	}
	const leastStep = 1000
	floor, after := int64(store.Now().Sub(versionEpoch).Seconds()), int64(0)
	err = Scope{store: store}.inBatches(ctx, func(tx *txn) *gorm.DB {
		var batch []int64
		found := tx.Model(&gameRow{}).Where("seq > ?", after).Order("seq").Limit(rowsPerBatch).Pluck("seq", &batch)
		if len(batch) == 0 {
			return found
		}
		after, games = batch[len(batch)-1], games+int64(len(batch))
		return tx.Exec(`UPDATE games SET version = ? + CASE WHEN version > ? THEN version ELSE ? END, updated_at = ?
			WHERE seq IN ?`, leastStep, floor, floor, tx.now, batch)
	})
	return games, store.OlderCopy, errors.Join(err, store.Close())
}
