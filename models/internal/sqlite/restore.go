package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"dicepad/models/internal/engine"
)

// Restore puts a checked copy of a backup in a database's place. What was there, which may be damaged,
// is moved to a new folder beside it. That folder is "" if there was nothing.
func Restore(ctx context.Context, location, backup string, schema engine.Schema) (replaced string, err error) {
	path, err := fullPath(location)
	if err != nil {
		return "", err
	}
	if backup, err = existing(backup, schema); err != nil {
		return "", err
	}
	if path = target(path); path == target(backup) {
		return "", fmt.Errorf("%s is the database itself: name a copy of it", backup)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", isAFolder(path)
	}
	unlock, err := lockFolder(ctx, filepath.Dir(path))
	if err != nil {
		return "", err
	}
	defer unlock()
	if err := checkUnused(path); err != nil {
		return "", err
	}
	err = withDraft(ctx, backup, filepath.Dir(path), func(draft string) (err error) {
		if replaced, err = moveAside(path); err != nil {
			return err
		}
		return publishFile(draft, path)
	})
	return replaced, err
}

// moveAside takes the log along, which SQLite would otherwise apply to the next file of that name.
func moveAside(path string) (folder string, err error) {
	for _, file := range []string{path, path + "-wal", path + "-shm"} {
		if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if folder == "" {
			if folder, err = os.MkdirTemp(filepath.Dir(path), "replaced-"); err != nil {
				return "", err
			}
		}
		if err := os.Rename(file, filepath.Join(folder, filepath.Base(file))); err != nil {
			return folder, err
		}
	}
	return folder, nil
}
