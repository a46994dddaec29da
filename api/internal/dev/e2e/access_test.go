//go:build unix

package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

var (
	printedKey  = regexp.MustCompile(`#key=(\S+)`)
	printedCode = regexp.MustCompile(`#code=(\S+)`)
)

var publicFlags = []string{"--signup", "--public-url=https://a.example", "--trusted-proxy=::1"}

func TestOnlyTheStartThatMakesTheDatabaseLogsAWayIn(t *testing.T) {
	apitest.OnEachDatabase(t, func(t *testing.T, db string) {
		s := start(t, db)
		code := printedCode.FindStringSubmatch(s.stdout.String())[1]
		wantText(t, s.stdout.String(), "open "+s.URL+"/#code=")
		key := s.Post("invitations/redeem", `{"code":"`+code+`"}`).Want(201).Has("created_by", nil).Text("key")
		s.As(key).Get("me").Has("[role,home]", []any{"owner", true})
		s.signal(syscall.SIGTERM)

		again := start(t, db)
		wantText(t, again.stdout.String(), "open "+again.URL+" in a browser")
		printed := s.stdout.String() + s.stderr.String() + again.stdout.String()
		if strings.Contains(printed, "dpk_") || strings.Count(printed, "#code=") != 1 {
			t.Errorf("it printed:\n%s", printed)
		}
	})
}

func TestKeylessAccessMustBeAskedFor(t *testing.T) {
	t.Parallel()
	s := start(t, apitest.SQLite(t), "--no-require-key")
	wantText(t, s.stdout.String(), "a proxy too, is the owner")
	s.Get("me").Has("role", "owner")

	byVariable := exec.Command(binary, "--db", apitest.SQLite(t))
	byVariable.Env = append(os.Environ(), "DICEPAD_REQUIRE_KEY=false")
	launch(t, byVariable).ready().Get("me").Has("role", "owner")

	for _, flag := range append(publicFlags, "--cors-origin=*") {
		wantFailure(t, "would make strangers the owner", "--no-require-key", flag)
	}
}

func TestTheKeyCommandWorksBeforeAndBesideAServer(t *testing.T) {
	apitest.OnEachDatabase(t, func(t *testing.T, db string) {
		before := ownerKey(t, db)
		s := start(t, db)
		wantText(t, s.stdout.String(), `"dicepad key" prints an owner key`)
		s.Get("me").Want(401)
		s.As(before).Get("me").Has("role", "owner")
		s.As(ownerKey(t, db)).Get("keys").Has("items.#", 2)
	})
}

func TestTheLANLinkLastsUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	startLAN := func() (*server, string) {
		s := serve(t, db, "--lan", "--addr", "127.0.0.1:0")
		wantText(t, s.stdout.String(), "█", s.URL+"/#key=")
		return s, printedKey.FindStringSubmatch(s.stdout.String())[1]
	}
	s, first := startLAN()
	s.As(first).Get("me").Has("role", "play")
	s.Get("server").Has("[lan,url]", []any{true, s.URL})
	if mode := must(os.Stat(db + ".lan-key")).Mode(); mode != 0o600 {
		t.Errorf("the key's file has mode %v", mode)
	}
	s.signal(syscall.SIGTERM)

	s, second := startLAN()
	s.Delete("keys/" + s.As(second).Get("me").Text("key")).Want(204)
	s.signal(syscall.SIGTERM)

	s, third := startLAN()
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
