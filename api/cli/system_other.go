//go:build !windows

package cli

import (
	"io"
	"syscall"
)

const errPortTaken = syscall.EADDRINUSE

// letUserRead has nothing to do where a terminal outlasts its program.
func letUserRead(io.Writer) {}
