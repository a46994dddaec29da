package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilStopped returns a context that ends with any of the signals that would otherwise end the process.
// Closing a window sends SIGHUP, or on Windows SIGTERM.
func untilStopped() (ctx context.Context, release func()) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, release = signal.NotifyContext(context.Background(), signals...)
	// A second Ctrl+C ends the process at once. The others stay caught, since a window that closes may send several.
	context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt) })
	// A log whose reader has gone is no reason to stop at all.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return ctx, release
}
