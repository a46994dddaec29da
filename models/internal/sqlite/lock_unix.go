//go:build unix

package sqlite

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func tryLockFolder(folder string) (unlock func(), taken bool) {
	handle, err := os.Open(folder)
	if err != nil {
		return func() {}, false
	}
	unlock = func() { _ = handle.Close() }
	if errors.Is(unix.Flock(int(handle.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
		unlock()
		return nil, true
	}
	return unlock, false
}
