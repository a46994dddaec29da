package e2e

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"dicepad/api/internal/dev/apitest"
)

// startAtTerminal also returns what the desktop has been asked to open.
func startAtTerminal(t *testing.T, db string, args ...string) (s *server, opened func() string) {
	t.Helper()
	window := must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	t.Cleanup(func() { _ = window.Close() })
	must(0, unix.IoctlSetPointerInt(int(window.Fd()), unix.TIOCSPTLCK, 0))
	name := fmt.Sprint("/dev/pts/", must(unix.IoctlGetInt(int(window.Fd()), unix.TIOCGPTN)))
	terminal := must(os.OpenFile(name, os.O_RDWR|unix.O_NOCTTY, 0))
	defer terminal.Close()

	desktop := t.TempDir()
	// It opens a link only if it leads a session, which the terminal's signals then do not reach.
	const opener = `#!/bin/sh
		read -r id _ _ _ _ session _ </proc/$$/stat
		[ "$id" = "$session" ] && echo "$1" >>"$0.log"`
	must(0, os.WriteFile(filepath.Join(desktop, "xdg-open"), []byte(opener), 0o700))
	command := exec.Command(binary, append([]string{"--db", db}, args...)...)
	command.Env, command.Stdout = append(os.Environ(), "PATH="+desktop), terminal
	s = launch(t, command)
	go io.Copy(&s.stdout, window) //nolint:errcheck // it ends with an error when the server does
	return s.ready(), func() string {
		links, _ := os.ReadFile(filepath.Join(desktop, "xdg-open.log"))
		return strings.TrimSpace(string(links))
	}
}

func TestAtATerminalEveryStartOpensThePadAsTheOwner(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	ownerKey(t, db)
	for _, args := range [][]string{nil, {"--no-browser"}} {
		s, opened := startAtTerminal(t, db, args...)
		code := printedCode.FindStringSubmatch(s.stdout.String())[1]
		want := ""
		if args == nil {
			want = s.URL + "/#code=" + code
		}
		s.Post("invitations/redeem", `{"code":"`+code+`"}`).Has("role", "owner")
		apitest.Eventually(t, "the link is opened, unless it must not be", func() bool { return opened() == want })
		if s.signal(syscall.SIGTERM); opened() != want {
			t.Errorf("%v opened %q", args, opened())
		}
	}
}
