package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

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

// target is the file that a path leads to, through any links. SQLite keeps its log beside that.
func target(path string) string {
	if file, err := filepath.EvalSymlinks(path); err == nil {
		return file
	}
	return path
}

// existing returns the full path of a database that must be there, and must be one that the schema can read.
func existing(location string, schema engine.Schema) (path string, err error) {
	if path, err = fullPath(location); err != nil {
		return "", err
	}
	format, err := identify(path, schema)
	if err != nil {
		return "", err
	}
	schema.MustExist = true
	return path, schema.CheckExists(format, path)
}

// identify returns the format of the file, or 0 if it is missing or empty.
// It only reads, since opening a stranger's file in WAL mode would change it.
func identify(path string, schema engine.Schema) (int64, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return 0, nil
	case err != nil:
		return 0, fmt.Errorf("cannot reach the database %s: %w", path, errors.Unwrap(err))
	case info.IsDir():
		return 0, isAFolder(path)
	case info.Size() > 0 && info.Size() < smallestPage:
		return 0, engine.NotOurs(path)
	}

	settings := "mode=ro"
	if !hasLog(path) {
		settings += "&immutable=1" // otherwise even a reader leaves -wal and -shm files behind
	}
	db, err := connect(path, settings, 1)
	if err != nil {
		return 0, err
	}
	defer engine.ClosePool(db) //nolint:errcheck // nothing was written
	format, err := schema.FormatOf(db, path)
	return format, orNotOurs(path, err)
}

func isAFolder(path string) error {
	return fmt.Errorf("%s is a folder: name a database file in it", path)
}

// checkUnused refuses a file that a server has open, of whichever release. It passes over any other fault.
func checkUnused(path string) error {
	db, err := connect(path, "mode=rw", 1)
	if err == nil {
		// In WAL mode even an idle connection stands in the way of this lock.
		err = db.Exec("PRAGMA busy_timeout = 1000; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK").Error
		_ = engine.ClosePool(db) // nothing was written
	}
	if resultCode(err) == busy {
		return fmt.Errorf("%s is in use, and was left as it is: stop its server first", path)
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
	return fmt.Errorf("cannot write in the folder %s: %w", folder, errors.Unwrap(err))
}

// orNotOurs puts SQLite's "file is not a database" in plain words.
func orNotOurs(path string, err error) error {
	if resultCode(err) == notADatabase {
		return engine.NotOurs(path)
	}
	return err
}
