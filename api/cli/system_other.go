//go:build !windows

package cli

import (
	"io"
	"syscall"
	"time"
)

const errPortTaken = syscall.EADDRINUSE

// stopGrace is how long requests in flight get to finish after a signal.
const stopGrace = 10 * time.Second

// letUserRead has nothing to do where a terminal outlasts its program.
func letUserRead(io.Writer) {}
