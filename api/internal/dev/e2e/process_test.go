//go:build unix

// Package e2e tests the built binary, as its users run it.
package e2e

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

const root = "../../../.."

var binary string

func TestMain(m *testing.M) {
	folder := must(os.MkdirTemp("", "dicepad-e2e-"))
	binary = filepath.Join(folder, "dicepad")
	build := exec.Command("go", "build", "-ldflags=-X dicepad/api/cli.defaultPort=0", "-o", binary, root)
	if output, err := build.CombinedOutput(); err != nil {
		fmt.Printf("building dicepad: %v\n%s", err, output)
		os.Exit(1)
	}
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // or under nohup the servers would ignore it too
	status := m.Run()
	stopChromium()
	_ = os.RemoveAll(folder)
	os.Exit(status)
}

// dependOnTheSource makes go test's cache depend on what the binary is built from, which this package does not import.
// The cache notes only what a test looks at, so TestMain cannot do it.
var dependOnTheSource = sync.OnceFunc(func() {
	for _, source := range []string{"go.mod", "main.go", "api", "docs", "models", "scoring"} {
		must(0, filepath.WalkDir(filepath.Join(root, source), func(path string, _ fs.DirEntry, _ error) error {
			_, err := os.Stat(path)
			return err
		}))
	}
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// output collects what a process prints while a test reads it.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// server is a running dicepad.
type server struct {
	apitest.Client
	command *exec.Cmd
	stdout  output
	stderr  output
	exited  chan struct{}
}

var announced = regexp.MustCompile(`(?s)listening on (http://\S+).*Database: .*\n`)

// serve starts dicepad on a free loopback port with no rate limit, and gives its client an owner key.
func serve(t testing.TB, db string, args ...string) *server {
	t.Helper()
	return start(t, db, append([]string{"--rate-limit", "0"}, args...)...).signIn(db)
}

// start runs dicepad with no setting but those given. This build's default port is any free one.
func start(t testing.TB, db string, args ...string) *server {
	t.Helper()
	return launch(t, exec.Command(binary, append([]string{"--db", db}, args...)...)).ready()
}

func (s *server) signIn(db string) *server {
	s.T.Helper()
	s.Client = s.As(ownerKey(s.T, db))
	return s
}

func ownerKey(t testing.TB, db string) string {
	t.Helper()
	stdout, stderr, _ := run(t, "key", "--db", db)
	if !regexp.MustCompile(`^[\w-]{26,}\n$`).MatchString(stdout) {
		t.Fatalf("dicepad key printed %q and %q", stdout, stderr)
	}
	return strings.TrimSpace(stdout)
}

func launch(t testing.TB, command *exec.Cmd) *server {
	t.Helper()
	dependOnTheSource()
	s := &server{Client: apitest.Client{T: t}, command: command, exited: make(chan struct{})}
	command.Stdout = cmp.Or(command.Stdout, io.Writer(&s.stdout))
	command.Stderr = cmp.Or(command.Stderr, io.Writer(&s.stderr))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = command.Wait()
		close(s.exited)
	}()
	t.Cleanup(func() { s.signal(syscall.SIGKILL) })
	return s
}

func (s *server) ready() *server {
	s.T.Helper()
	apitest.Eventually(s.T, "the server starts", func() bool {
		select {
		case <-s.exited:
			s.T.Fatalf("the server exited: %s", &s.stderr)
		default:
		}
		return announced.MatchString(s.stdout.String())
	})
	s.URL = announced.FindStringSubmatch(s.stdout.String())[1]
	return s
}

// signal stops the server, and returns its exit status.
func (s *server) signal(signal os.Signal) int {
	_ = s.command.Process.Signal(signal)
	<-s.exited
	return s.command.ProcessState.ExitCode()
}

// run runs a command line that ends by itself.
func run(t testing.TB, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	dependOnTheSource()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var out, errs bytes.Buffer
	command := exec.CommandContext(ctx, binary, args...)
	command.Dir, command.Stdout, command.Stderr = t.TempDir(), &out, &errs
	_ = command.Run()
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}

func shell(t *testing.T, folder, script string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", "-e", "-c", script)
	command.Dir = folder
	if printed, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, printed)
	}
}
