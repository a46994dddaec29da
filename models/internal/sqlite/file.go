package sqlite

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"gorm.io/gorm"

	"dicepad/models/internal/engine"
)

// smallestPage is the least that a database takes. SQLite would take a single byte for an empty one.
const smallestPage = 512

var mistypedURL = regexp.MustCompile(`://|(?i)^postgres\w*:|password=`)

func fullPath(location string) (string, error) {
	if location == "" || location == ":memory:" {
		return "", errors.New("--db must name a file, since every turn is kept on disk")
	}
	// Taken for a path, a mistyped URL would be printed with its password.
	if mistypedURL.MatchString(location) {
		return "", errors.New("the database must be a file, or a URL that starts with postgres://")
	}
	return filepath.Abs(location)
}

// target is the file that a path leads to through any links, even if that file is missing.
// SQLite keeps its log beside it.
func target(path string) string {
	const maxLinks = 40
	for range maxLinks {
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(folder, filepath.Base(path))
		}
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			link = filepath.Join(filepath.Dir(path), link)
		}
		path = link
	}
	return path
}

// logOf names a database's write-ahead log.
func logOf(path string) string { return target(path) + "-wal" }

// hasLog reports whether part of the database may be in its write-ahead log.
func hasLog(path string) bool {
	_, err := os.Stat(logOf(path))
	return err == nil
}

// existing returns the full path of a database that must be there, and must be of a format that can be read.
func existing(location string, options engine.Options) (path string, err error) {
	if path, err = fullPath(location); err != nil {
		return "", err
	}
	options.MustExist = true
	_, err = identify(path, options)
	return path, err
}

// identify returns the format of the file, or 0 if it is missing or empty.
// It only reads, since opening a stranger's file in WAL mode would change it.
func identify(path string, options engine.Options) (format int64, err error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Size() == 0 && !info.IsDir():
		return 0, cmp.Or(checkNoStrayLog(path), options.CheckMayCreate(path))
	case err != nil:
		return 0, fmt.Errorf("cannot reach the database %s: %w", path, errors.Unwrap(err))
	case info.IsDir():
		return 0, isAFolder(path)
	case info.Size() < smallestPage:
		return 0, engine.NotOurs(path)
	}
	err = peek(path, func(db *gorm.DB) (err error) {
		format, err = options.FormatOf(db, path)
		return err
	})
	return format, orNotOurs(path, err)
}

// peek reads a file, and changes nothing.
func peek(path string, read func(*gorm.DB) error) error {
	if hasLog(path) {
		return withFile(path, "mode=ro", read)
	}
	return withFile(path, "mode=ro&immutable=1", read) // otherwise even a reader leaves -wal and -shm files behind
}

// checkNoStrayLog is for a database that is missing. SQLite would make a new one, and delete the old one's log.
func checkNoStrayLog(path string) error {
	if log, err := os.Stat(logOf(path)); err == nil && log.Size() > 0 {
		return fmt.Errorf("the database %s is missing or empty, but its log %s still holds part of it: "+
			"put the database back, or move the log to where the database is now", path, logOf(path))
	}
	return nil
}

func isAFolder(path string) error {
	return fmt.Errorf("%s is a folder: name a database file in it", path)
}

// checkUnused refuses a file that a server has open, of whichever release. It passes over any other fault.
func checkUnused(path string) error {
	// In WAL mode even an idle connection stands in the way of this lock.
	const lock = "PRAGMA busy_timeout = 1000; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK"
	if resultCode(withFile(path, "mode=rw", func(db *gorm.DB) error { return db.Exec(lock).Error })) == busy {
		return inUse(path)
	}
	return nil
}

// checkWritable finds what SQLite would only report as "unable to open database
// file", or not until the first turn.
func checkWritable(path string) error {
	if err := checkFolderWritable(filepath.Dir(path)); err != nil {
		return err
	}
	// Closing a file drops this process's locks on it, so leave one that may be in use alone.
	if hasLog(path) {
		return nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("cannot write to the database %s: %w", path, errors.Unwrap(err))
	}
	return file.Close()
}

func checkFolderWritable(folder string) error {
	probe, err := os.CreateTemp(folder, ".dicepad-*")
	if err != nil {
		return cannotWriteIn(folder, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func cannotWriteIn(folder string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s: mount its disk, or make it", folder)
	}
	return fmt.Errorf("cannot write in the folder %s: %w", folder, cmp.Or(errors.Unwrap(err), err))
}

// orNotOurs puts SQLite's "file is not a database" in plain words.
func orNotOurs(path string, err error) error {
	if resultCode(err) == notADatabase {
		return engine.NotOurs(path)
	}
	return err
}
