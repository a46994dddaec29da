package sqlite

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"

	"gorm.io/gorm"
)

// The ways in which a server loses its file.
var (
	// ErrMoved leaves the server with all that was stored, in a file that no longer has the database's name.
	ErrMoved = errors.New("the database's file was deleted, moved or replaced while it was being served")
	// ErrOverwritten leaves it with nothing.
	ErrOverwritten = errors.New("another program wrote over the database's file while it was being served")
)

// watch notices that the files which SQLite has open are no longer those at the database's path.
// SQLite itself would go on committing to them. A nil watch notices nothing.
type watch struct {
	path, logPath string
	file          fs.FileInfo
	lost          chan struct{}

	mu    sync.Mutex
	cause error
	// atRest is the file as it was when the log was last emptied. It is nil once something is written.
	atRest fs.FileInfo
	stamp  string // of the file at rest
}

func newWatch(path string) (*watch, error) {
	file, err := os.Stat(path)
	return &watch{path: path, logPath: logOf(path), file: file, lost: make(chan struct{})}, err
}

// check returns why the file is lost, if it is. That is for good, since others may have used its name meanwhile.
func (w *watch) check() error { return w.checkThen(func(_, _ fs.FileInfo) {}) }

// checkBeforeWriting is check for whoever is about to change the file.
func (w *watch) checkBeforeWriting() error {
	return w.checkThen(func(_, _ fs.FileInfo) { w.atRest = nil })
}

// noteRest reports whether the log is empty, and if so remembers the file as it is.
func (w *watch) noteRest() (atRest bool) {
	_ = w.checkThen(func(file, log fs.FileInfo) {
		// Windows lets nobody copy over an open file, and may move its time long after a write.
		if atRest = log.Size() == 0; atRest && w.atRest == nil && runtime.GOOS != "windows" {
			w.atRest, w.stamp = file, readStamp(w.path)
		}
	})
	return atRest
}

func (w *watch) checkThen(next func(file, log fs.FileInfo)) error {
	if w == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.cause != nil {
		return w.cause
	}
	log, logErr := os.Stat(w.logPath) // first, since a checkpoint writes the file before it empties the log
	file, fileErr := os.Stat(w.path)
	_, indexErr := os.Stat(strings.TrimSuffix(w.logPath, "-wal") + "-shm")
	switch err := errors.Join(fileErr, logErr, indexErr); {
	case errors.Is(err, fs.ErrNotExist), err == nil && !os.SameFile(file, w.file):
		w.cause = ErrMoved
	case err != nil: // such as a failing disk, which may recover
		return err
	case log.Size() == 0 && w.wasOverwritten(file): // SQLite, in whichever process, writes to the log first
		w.cause = ErrOverwritten
	default:
		if log.Size() > 0 {
			w.atRest = nil
		}
		next(file, log)
		return nil
	}
	close(w.lost)
	return w.cause
}

// wasOverwritten tells new content from a new modification time alone, which touch and sync programs leave.
func (w *watch) wasOverwritten(file fs.FileInfo) bool {
	if w.atRest == nil || file.ModTime().Equal(w.atRest.ModTime()) {
		return false
	}
	size := w.atRest.Size()
	w.atRest = file
	return file.Size() != size || readStamp(w.path) != w.stamp
}

// readStamp reads the file itself, past every cache. A backup has the same user_version, but another schema_version.
func readStamp(path string) (stamp string) {
	const both = "SELECT user_version || '/' || schema_version FROM pragma_user_version, pragma_schema_version"
	_ = withFile(path, "mode=ro&immutable=1", func(db *gorm.DB) error { return db.Raw(both).Scan(&stamp).Error })
	return stamp
}
