package sqlite

import (
	"errors"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// tryLockFolder holds a file open that nobody else can, since Windows locks no folder.
func tryLockFolder(folder string) (unlock func(), taken bool) {
	name, err := windows.UTF16PtrFromString(filepath.Join(folder, ".dicepad-lock"))
	if err != nil {
		return func() {}, false
	}
	const unshared = 0
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, unshared, nil,
		windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if err != nil {
		return func() {}, errors.Is(err, windows.ERROR_SHARING_VIOLATION)
	}
	return func() { _ = windows.CloseHandle(handle) }, false
}
