package models

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
)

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
		return tx.Exec(`UPDATE games SET version = ? + CASE WHEN version > ? THEN version ELSE ? END, updated_at = ?
			WHERE seq IN ?`, leastStep, floor, floor, tx.now, batch)
	})
	return games, err
}
