//go:build unix

package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"dicepad/api/internal/apitest"
)

func ownerKey(t *testing.T, db string) string {
	t.Helper()
	stdout, stderr, _ := run(t, "key", "--db", db)
	if !regexp.MustCompile(`^[\w-]{26,}\n$`).MatchString(stdout) {
		t.Fatalf("dicepad key printed %q and %q", stdout, stderr)
	}
	return strings.TrimSpace(stdout)
}

func TestTheKeyCommandWorksBeforeAndBesideAServer(t *testing.T) {
	apitest.OnEachDatabase(t, func(t *testing.T, db string) {
		before := ownerKey(t, db)
		s := serve(t, db, "--require-key")
		wantText(t, s.stdout.String(), "Every request needs a key")
		s.Get("me").Want(401)
		s.As(before).Get("me").Has("role", "owner")
		s.As(ownerKey(t, db)).Get("keys").Has("items.#", 2)
	})
}

func TestTheLANLinkLastsUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	start := func() (*server, string) {
		s := serve(t, db, "--lan")
		wantText(t, s.stdout.String(), "a proxy too, has full access", "█", s.URL+"/#key=")
		return s, regexp.MustCompile(`#key=(\S+)`).FindStringSubmatch(s.stdout.String())[1]
	}
	s, first := start()
	s.With("Host", "laptop.example").As(first).Get("me").Has("role", "play")
	s.With("Host", "laptop.example").Get("me").Want(401)
	if mode := must(os.Stat(db + ".lan-key")).Mode(); mode != 0o600 {
		t.Errorf("the key's file has mode %v", mode)
	}
	s.signal(syscall.SIGTERM)

	s, second := start()
	s.Delete("keys/" + s.Get("keys").Has("items.#", 1).Text("items.0.id")).Want(204)
	s.signal(syscall.SIGTERM)

	s, third := start()
	s.As(first).Get("me").Want(401)
	s.As(third).Get("me").Has("role", "play")
	if second != first || strings.Contains(s.stderr.String(), third) {
		t.Error("the link changed at a restart, or its key is in the log")
	}
}

func TestASlowClientIsCutOff(t *testing.T) {
	t.Parallel()
	conn := must(net.Dial("tcp", strings.TrimPrefix(serve(t, apitest.SQLite(t)).URL, "http://")))
	defer conn.Close()
	fmt.Fprint(conn, "GET /healthz HTTP/1.1\r\nHost: loc")
	must(0, conn.SetReadDeadline(time.Now().Add(time.Minute)))
	if _, err := io.ReadAll(conn); err != nil {
		t.Errorf("the server kept the connection open: %v", err)
	}
}

func TestTheOperatorLetsALockedOutHouseholdBackIn(t *testing.T) {
	apitest.OnEachDatabase(t, func(t *testing.T, db string) {
		wantFailure(t, "no database", "households", "--db", db)
		wantFailure(t, "no database", "key", "--household", "h_aaaaaaaaaaaa", "--db", db)
		s := serve(t, db, "--signup")
		signedUp := s.Post("households", `{"name":"The cabin"}`).Want(201)
		id := signedUp.Text("household.id")
		game := s.As(signedUp.Text("key")).Start(`{"players":["Bo","Ann"],"played_on":"2026-07-04"}`)

		listing, _, _ := run(t, "households", "--db", db)
		line := regexp.MustCompile(id + ` +The cabin +[\d-]{10} +1 +2026-07-04 +Ann, Bo\n`)
		if !line.MatchString(listing) || !strings.Contains(listing, "Home (home)") {
			t.Errorf("got %s", listing)
		}
		key, _, _ := run(t, "key", "--household", id, "--db", db)
		s.As(strings.TrimSpace(key)).Get("me").Has("[role,household.id]", []string{"owner", id})
		s.As(strings.TrimSpace(key)).Get(game.Path).Want(200)
		wantFailure(t, "no household", "key", "--household", "", "--db", db)
		wantFailure(t, "no household", "key", "--household", "h_aaaaaaaaaaaa", "--db", db)
	})
}
