//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// wantFailure checks that a command line fails with one plain sentence.
func wantFailure(t *testing.T, cause string, args ...string) {
	t.Helper()
	_, stderr, status := run(t, args...)
	if status == 0 || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, cause) {
		t.Errorf("%v: got status %d and %q, want one line about %q", args, status, stderr, cause)
	}
}

func TestAGameOutlivesItsServer(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	wantText(t, s.stdout.String(), "games are kept", db+" (created")
	game := s.Start(`{"players":["Ann"]}`)

	for i, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		before := s.Table(game.ID).Play("Ann", "12345", apitest.YahtzeeBoxes[i])
		if status := s.signal(signal); status != 0 {
			t.Errorf("%v: exit status %d", signal, status)
		}
		wantText(t, s.stderr.String(), "method=POST path=/api/v1/"+game.Path+"/turns status=201")
		if files := must(filepath.Glob(db + "-*")); len(files) != 0 {
			t.Errorf("%v left %v, want everything in one file", signal, files)
		}
		s = serve(t, db)
		wantText(t, s.stdout.String(), db+"\n")
		s.Table(game.ID).Game().Has("@this", apitest.JSON(before.Body))
	}
}

func TestAFlagWinsOverItsVariable(t *testing.T) {
	t.Parallel()
	command := exec.Command(binary, "--db", "flag.db")
	command.Dir = must(filepath.EvalSymlinks(t.TempDir()))
	command.Env = append(os.Environ(), "DICEPAD_DB=variable.db", "DICEPAD_SIGNUP=true")
	s := launch(t, command).ready()
	wantText(t, s.stdout.String(), filepath.Join(command.Dir, "flag.db"))
	s.Get("signup").Has("open", true)
}

func TestAStartThatFailsSaysWhyInOneSentence(t *testing.T) {
	t.Parallel()
	taken := strings.TrimPrefix(serve(t, apitest.SQLite(t)).URL, "http://")
	wantFailure(t, taken+" is already in use", "--addr", taken)
	wantFailure(t, "a host and a port", "--addr", "8080")
	wantFailure(t, "there is no folder", "--addr", "127.0.0.1:0", "--db", "missing/dicepad.db")
	wantFailure(t, "must name a file", "--addr", "127.0.0.1:0", "--db", ":memory:")
	wantFailure(t, "is a folder", "--addr", "127.0.0.1:0", "--db", t.TempDir())
	wantFailure(t, "--public-url takes", "--public-url", "dice.example")
	wantFailure(t, "--cors-origin takes", "--cors-origin", "https://app.example/page")
	wantFailure(t, "--trusted-proxy takes", "--trusted-proxy", "nginx")
	wantFailure(t, "--rate-limit takes", "--rate-limit=-1")
	wantFailure(t, "use pg_dump", "--backups", "copies", "--db", "postgres://localhost/dicepad")
	wantFailure(t, "--port", "--port", "1")
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	help, _, _ := run(t, "--help")
	wantText(t, help,
		"--addr", "DICEPAD_ADDR", "--db", "DICEPAD_DB", "DICEPAD_LAN", "--cors-origin", "DICEPAD_PUBLIC_URL", "backup")
	version, _, _ := run(t, "--version")
	wantText(t, version, "dicepad ")
}

func TestOpenStreamsDoNotHoldUpAStop(t *testing.T) {
	t.Parallel()
	s := serve(t, apitest.SQLite(t))
	stream := s.Start(`{"players":["Ann"]}`).Follow("")
	stream.Next()
	if status := s.signal(syscall.SIGTERM); status != 0 || strings.Contains(s.stderr.String(), "cutting off") {
		t.Errorf("exit status %d: %s", status, &s.stderr)
	}
	stream.WantEnd()
}
