package models

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"dicepad/models/internal/sqlite"
)

// Restore puts a backup in the place of a SQLite database that is not being served. RenewVersions must follow.
// What was there is kept in the folder that it returns, which is "" if there was nothing.
func Restore(ctx context.Context, location, backup string) (replaced string, err error) {
	if IsPostgres(location) {
		return "", errors.New(`dicepad restores only SQLite: use psql or pg_restore, and then "dicepad renew-versions"`)
	}
	return sqlite.Restore(ctx, location, backup, upgradingSchema)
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
