package sqlite

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"dicepad/models/internal/engine"
)

// No lock here is on the database itself: closing any descriptor of that would drop SQLite's own locks.
// A crash gives each of them up.

// lockPatience is far longer than a backup or an upgrade holds a folder.
const lockPatience = 5 * time.Minute

// lockFolder has processes take turns at making files in a folder.
// Where it cannot be had at all, the work goes ahead without it, and reports any fault of the folder itself.
func lockFolder(ctx context.Context, folder string, log *slog.Logger) (unlock func(), err error) {
	lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which locks only files
		lock = flock.New(filepath.Join(folder, ".dicepad.lock"))
	}
	defer engine.TellOfWaiting(log, folder)()
	patience, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	switch locked, err := lock.TryLockContext(patience, 10*time.Millisecond); {
	case !locked && ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("another process has kept the folder %s locked for %v", folder, lockPatience)
	default:
		return func() { _ = lock.Unlock() }, nil
	}
}

// lockOutServers keeps any other server, and any restore, away from a database's name.
// Its file is hidden, so that it stays when the database's files are moved or deleted by a pattern.
func lockOutServers(path string) (unlock func(), err error) {
	folder, name := filepath.Split(target(path))
	lock := flock.New(filepath.Join(folder, "."+name+".lock"), flock.SetPermissions(0o644))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, cannotWriteIn(filepath.Dir(path), err)
	case !locked:
		return nil, inUse(path)
	default:
		return func() { _ = lock.Unlock() }, nil
	}
}

func inUse(path string) error {
	return fmt.Errorf("%s is in use, and was left as it is: stop its server first", path)
}
