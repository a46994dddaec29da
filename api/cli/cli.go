// Package cli is the dicepad command: its settings, subcommands and signals.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"dicepad/models"
)

type commandLine struct {
	Settings settings         `embed:""`
	Version  kong.VersionFlag `env:"-" help:"Print the version."`

	Serve      serveCommand      `cmd:"" default:"1" help:"Serve the API. This is the default."`
	Key        keyCommand        `cmd:"" help:"Print a new owner key of a household."`
	Households householdsCommand `cmd:"" help:"List the households, to find one that has lost its keys."`
	Backup     backupCommand     `cmd:"" help:"Copy a SQLite database, even while it is being served."`
	Restore    restoreCommand    `cmd:"" help:"Put a backup in the place of a SQLite database."`

	RenewVersions renewCommand `cmd:"" help:"After a restore by other means, have every device read its games again."`
}

// invocation is what every subcommand runs with.
type invocation struct {
	settings
	stdout, stderr io.Writer
}

// explained adds what to do to the error for a malformed database.
func (in invocation) explained(err error) error {
	return models.WithRestoreAdvice(err, in.DB, in.Backups)
}

const (
	exitFailure = 1
	exitUsage   = 2
)

// urlPassword finds a URL that the parser quotes back, which may hold a password.
var urlPassword = regexp.MustCompile(`(postgres\w*:|://|password=).*`)

// Run carries out a command line, and returns its exit status.
func Run(args []string, stdout, stderr io.Writer) int {
	var line commandLine
	command, err := newParser(&line, stdout, stderr).Parse(args)
	if err != nil {
		cause := urlPassword.ReplaceAllString(err.Error(), "$1…")
		fmt.Fprintf(stderr, "dicepad: %s. See dicepad --help.\n", strings.TrimSuffix(cause, "?"))
		return exitUsage
	}

	ctx, release := untilStopped()
	defer release()
	command.BindTo(ctx, (*context.Context)(nil))
	if err := command.Run(invocation{line.Settings, stdout, stderr}); err != nil {
		fmt.Fprintf(stderr, "dicepad: %s.\n", strings.TrimSuffix(err.Error(), "."))
		letUserRead(stderr)
		return exitFailure
	}
	return 0
}

func newParser(line *commandLine, stdout, stderr io.Writer) *kong.Kong {
	return kong.Must(line,
		kong.Name("dicepad"),
		kong.Description("Keeps score for Yahtzee played with real dice."),
		kong.DefaultEnvars("DICEPAD"),
		kong.Vars{"version": "dicepad " + version()},
		kong.Writers(stdout, stderr))
}

// version is what the Go toolchain recorded of the build.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return fmt.Sprintf("%s, commit %s", info.Main.Version, setting.Value)
		}
	}
	return info.Main.Version + ", built without version control information"
}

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
