package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"dicepad/models/internal/engine"
)

// Backup copies a SQLite database as of one moment, even while it is being served.
func Backup(ctx context.Context, location, destination string, options engine.Options, inspect Inspection) error {
	source, err := existing(location, options)
	if err != nil {
		return err
	}
	destination, err = backupPath(source, destination)
	if err != nil {
		return err
	}
	unlock, err := lockFolder(ctx, filepath.Dir(destination), options.Log)
	if err != nil {
		return err
	}
	defer unlock()
	return withDraft(ctx, filepath.Dir(destination), copierOf(source), func(draft string) error {
		if err := checkDraft(ctx, draft, source, inspect); err != nil {
			return err
		}
		return publishFile(draft, destination)
	})
}

// backupPath checks where a backup is to go, and returns the full path.
func backupPath(source, destination string) (string, error) {
	namesFile := destination != "" && !os.IsPathSeparator(destination[len(destination)-1])
	if !namesFile || mistypedURL.MatchString(destination) {
		return "", errors.New("name the backup's file, not a folder or a URL")
	}
	path, err := filepath.Abs(destination)
	if err != nil {
		return "", err
	}
	if slices.Contains([]string{source + "-wal", source + "-shm", source + "-journal"}, path) {
		return "", fmt.Errorf("SQLite keeps the name %s for itself", path)
	}
	return path, checkFree(path)
}

// keepCopy backs a file up beside itself before it is migrated, so that the release which wrote it can be run again.
// The copy from an upgrade that was killed will do, if nothing has changed since.
func keepCopy(ctx context.Context, path string, format int64) (name string, err error) {
	name = fmt.Sprintf("%s.format-%d.backup", path, format)
	err = withDraft(ctx, filepath.Dir(path), copierOf(path), func(draft string) error {
		if err := checkDraft(ctx, draft, path, nil); err != nil {
			return err
		}
		for n := 2; checkFree(name) != nil; n++ {
			if sameContent(draft, name) {
				return nil
			}
			name = fmt.Sprintf("%s.format-%d.backup-%d", path, format, n)
		}
		return publishFile(draft, name)
	})
	if err != nil {
		return "", fmt.Errorf("%s was not upgraded, since no copy of it could be kept: %w", path, err)
	}
	return name, nil
}

// dropNeedlessCopy is for a migration that failed and changed nothing.
// Otherwise a service that is restarted again and again would fill the disk with copies.
func dropNeedlessCopy(copyPath, path string, format int64, options engine.Options) {
	if now, err := identify(path, options); copyPath != "" && err == nil && now == format {
		_ = os.Remove(copyPath) // one that stays does no harm
	}
}
