//go:build !windows

package cli

import (
	"io"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

const errPortTaken = syscall.EADDRINUSE

// stopGrace is how long requests in flight get to finish after a signal.
const stopGrace = 10 * time.Second

// letUserRead has nothing to do where a terminal outlasts its program.
func letUserRead(io.Writer) {}

// openInBrowser gives the browser a session of its own. Otherwise Ctrl+C would close it too, with all its tabs.
func openInBrowser(url string) error {
	opener := exec.Command("xdg-open", url)
	if runtime.GOOS == "darwin" {
		opener = exec.Command("open", url)
	}
	opener.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return opener.Run()
}
