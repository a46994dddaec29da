package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"gorm.io/gorm"

	"dicepad/models/internal/engine"
)

// A Restorer decides what a backup becomes, before that takes a database's place.
type Restorer interface {
	// ReadPresent is shown the database that is about to be replaced, if there is one that can be opened.
	ReadPresent(db *gorm.DB, format int64)
	// Prepare may open and change the copy, and must close it.
	Prepare(ctx context.Context, draft string) error
}

// Restore puts a checked copy of a backup in a database's place, in one step. What was there, which may be damaged,
// is kept in a new folder beside it. That folder is "" if there was nothing.
func Restore(
	ctx context.Context, location, backup string, options engine.Options, restorer Restorer,
) (replaced string, err error) {
	path, err := fullPath(location)
	if err != nil {
		return "", err
	}
	if backup, err = existing(backup, options); err != nil {
		return "", err
	}
	if path = target(path); path == target(backup) {
		return "", fmt.Errorf("%s is the database itself: name a copy of it", backup)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", isAFolder(path)
	}
	unlockFolder, err := lockFolder(ctx, filepath.Dir(path), options.Log)
	if err != nil {
		return "", err
	}
	defer unlockFolder()
	unlock, err := lockOutServers(path)
	if err != nil {
		return "", err
	}
	defer unlock()
	if err := showPresent(ctx, path, backup, options, restorer); err != nil {
		return "", err
	}

	err = withDraft(ctx, filepath.Dir(path), copierOf(backup), func(draft string) (err error) {
		if err := checkDraft(ctx, draft, backup, nil); err != nil {
			return err
		}
		if err := restorer.Prepare(ctx, draft); err != nil {
			return err
		}
		if err := syncFile(draft); err != nil {
			return err
		}
		if replaced, err = setAside(path); err != nil {
			return err
		}
		defer syncFolder(filepath.Dir(path))
		return os.Rename(draft, path)
	})
	return replaced, err
}

// showPresent passes over a file that pushed the backup out of its place and was not written since: it is the older.
func showPresent(ctx context.Context, path, backup string, options engine.Options, restorer Restorer) error {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to read, and opening an empty file would delete its log
	}
	if err := checkUnused(path); err != nil { // by a command, or by a server of an earlier release
		return err
	}
	if format, _ := identify(path, options); format > 0 && !rescuedAfter(backup, info.ModTime()) {
		_ = peek(path, func(db *gorm.DB) error {
			restorer.ReadPresent(db.WithContext(ctx), format)
			return nil
		})
	}
	return nil
}

// setAside takes the log away, which SQLite would otherwise apply to the next file of that name.
// The file itself keeps its name too, if the disk has links, so that there is a database at every moment.
func setAside(path string) (folder string, err error) {
	for _, file := range []string{path, path + "-wal", path + "-shm"} {
		if _, err := os.Lstat(file); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if folder == "" {
			if folder, err = os.MkdirTemp(filepath.Dir(path), "replaced-"); err != nil {
				return "", err
			}
			defer syncFolder(folder)
		}
		kept := filepath.Join(folder, filepath.Base(file))
		if file == path && os.Link(file, kept) == nil {
			continue
		}
		if err := os.Rename(file, kept); err != nil {
			return folder, err
		}
	}
	return folder, nil
}
