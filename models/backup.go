package models

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Backup copies a SQLite database as of one moment, even while it is being served.
// The copy gets its name only once it is whole, checked and on disk.
func Backup(ctx context.Context, location, destination string) error {
	if IsPostgres(location) {
		return errors.New("dicepad backs up only SQLite: use pg_dump for PostgreSQL")
	}
	source, err := sqlitePath(location)
	if err != nil {
		return err
	}
	if format, err := identifySQLite(source); err != nil {
		return err
	} else if format == 0 {
		return fmt.Errorf("there is no database at %s", source)
	}
	if mistypedURL.MatchString(destination) || destination == "" || os.IsPathSeparator(destination[len(destination)-1]) {
		return errors.New("name the backup's file, not a folder or a URL")
	}
	if destination, err = filepath.Abs(destination); err != nil {
		return err
	}
	if slices.Contains([]string{source + "-wal", source + "-shm", source + "-journal"}, destination) {
		return fmt.Errorf("SQLite keeps the name %s for itself", destination)
	}
	if err := checkFree(destination); err != nil {
		return err
	}

	folder := filepath.Dir(destination)
	draft, err := os.CreateTemp(folder, ".dicepad-backup-*.partial")
	if err != nil {
		return cannotWriteIn(folder, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if err := copyDatabase(ctx, source, draft.Name()); err != nil {
		return fmt.Errorf("cannot copy %s: %w", source, err)
	}
	if err := checkIntegrity(ctx, draft.Name()); err != nil {
		return fmt.Errorf("the copy of %s failed its check: %w", source, err)
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return publishFile(draft.Name(), destination)
}

func checkFree(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists, and a backup never overwrites a file", path)
	}
	return nil
}

func copyDatabase(ctx context.Context, source, draft string) error {
	// mode=rw creates nothing and, unlike mode=ro, can tidy the -wal file away after itself.
	db, err := connectSQLite(source, "mode=rw&_busy_timeout=5000", 1)
	if err != nil {
		return err
	}
	return errors.Join(db.WithContext(ctx).Exec("VACUUM INTO ?", draft).Error, closeDB(db))
}

func checkIntegrity(ctx context.Context, path string) error {
	db, err := connectSQLite(path, "mode=ro&immutable=1", 1)
	if err != nil {
		return err
	}
	var findings []string
	err = db.WithContext(ctx).Raw(`SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' has lost its parent' FROM pragma_foreign_key_check LIMIT 3`).Scan(&findings).Error
	if len(findings) > 0 {
		err = errors.New(strings.Join(findings, "; "))
	}
	return errors.Join(err, closeDB(db))
}

// publishFile uses a hard link, which unlike a rename fails if the name was taken meanwhile.
func publishFile(draft, destination string) error {
	if os.Link(draft, destination) != nil {
		// Either the name is taken, or this is a file system without links, as on a USB stick.
		if err := checkFree(destination); err != nil {
			return err
		}
		if err := os.Rename(draft, destination); err != nil {
			return err
		}
	}
	folder, err := os.Open(filepath.Dir(destination))
	if err != nil {
		return err
	}
	_ = folder.Sync() // not every system can sync a folder
	return folder.Close()
}
