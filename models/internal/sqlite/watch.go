package sqlite

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"sync"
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
		if atRest = log.Size() == 0; atRest && runtime.GOOS != "windows" {
			w.atRest = file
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
	switch err := errors.Join(fileErr, logErr); {
	case errors.Is(err, fs.ErrNotExist), err == nil && !os.SameFile(file, w.file):
		w.cause = ErrMoved
	case err != nil: // such as a failing disk, which may recover
		return err
	case w.atRest != nil && log.Size() == 0 && !file.ModTime().Equal(w.atRest.ModTime()):
		w.cause = ErrOverwritten // SQLite, in whichever process, writes to the log first
	default:
		next(file, log)
		return nil
	}
	close(w.lost)
	return w.cause
}
