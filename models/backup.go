package models

import (
	"context"
	"errors"
	"log/slog"
	"time"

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
	rotation, err := sqlite.NewRotation(s.Location, s.home, folder)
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
		// An old copy that cannot be removed is no reason for hourly ones, which would push the daily ones out.
		if err == nil || added != "" {
			last = now
		}
		return err
	}
	_ = backUp(ctx) // if it fails, the chore tries again at once, and says why
	s.every(time.Hour, log, "the backup failed", backUp)
	return nil
}
