//go:build unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// servePair starts two servers on one database at the same moment.
func servePair(t *testing.T, db string) (first, second *server) {
	t.Helper()
	first = launch(t, exec.Command(binary, "--rate-limit", "0", "--db", db))
	second = launch(t, exec.Command(binary, "--rate-limit", "0", "--db", db))
	return first.ready().signIn(db), second.ready().signIn(db)
}

func TestTwoServersRaceForTheSameBoxes(t *testing.T) {
	t.Parallel()
	first, second := servePair(t, apitest.Postgres(t))
	game := first.Start(`{"players":["Ann"]}`)
	stream := second.Table(game.ID).Follow("")

	for _, box := range apitest.YahtzeeBoxes {
		var racers sync.WaitGroup
		var won, lost atomic.Int32
		for _, s := range []*server{first, second, first, second, first, second} {
			racers.Go(func() {
				switch s.Table(game.ID).Offer("", "12346", box).Status {
				case 201:
					won.Add(1)
				case 409:
					lost.Add(1)
				}
			})
		}
		if racers.Wait(); won.Load() != 1 || lost.Load() != 5 {
			t.Errorf("%s: %d won and %d lost", box, won.Load(), lost.Load())
		}
	}
	first.Patch(game.Path, `{"name":"Seen on the other server"}`).Has("version", 15)
	for stream.Next().Text("name") == "" {
		continue
	}
}

func TestTwoServersRaceForAWholeGameAndItsRematch(t *testing.T) {
	t.Parallel()
	first, second := servePair(t, apitest.Postgres(t))
	streams := []*apitest.Stream{first.FollowAll(""), second.FollowAll("")}
	race := func(path, body string) (id string) {
		var racers sync.WaitGroup
		var replies [6]apitest.Reply
		for i := range replies {
			racers.Go(func() { replies[i] = []*server{first, second}[i%2].Post(path, body) })
		}
		racers.Wait()
		made, id := 0, replies[0].Text("id")
		for _, reply := range replies {
			reply.Has("id", id)
			if reply.Status == 201 {
				made++
			}
		}
		if made != 1 {
			t.Errorf("%s made %d games", path, made)
		}
		return id
	}

	for round := range 10 {
		whole := fmt.Sprintf(`{"players":["Ann"],"client_id":"%d","turns":[{"box":"ones","points":1}]}`, round)
		game := race("games", whole)
		for _, stream := range streams {
			stream.Next().Has("[id,last_turn.id]", []any{game, 1})
		}
		next := race("games/"+game+"/rematch", "")
		for _, stream := range streams {
			stream.Next().Has("[id,next_game]", []string{game, next})
			stream.Next().Has("id", next)
		}
	}
	second.Get("games").Has("items.#", 20)
}

func TestServersRecoverWhenTheDatabaseRestarts(t *testing.T) {
	t.Parallel()
	apitest.Postgres(t) // only for its skip: this test restarts a PostgreSQL of its own
	// The postgres user cannot enter t.TempDir.
	folder := must(os.MkdirTemp("/tmp", "dicepad-postgres-")) //nolint:usetesting
	postgres := func(verb string) string {
		printed, err := exec.Command(filepath.Join(root, ".ci/postgres"), verb, folder).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, printed)
		}
		return strings.TrimSpace(string(printed))
	}
	db := postgres("start")
	t.Cleanup(func() {
		postgres("stop")
		_ = os.RemoveAll(folder)
	})

	first, second := servePair(t, db)
	game := first.Start(`{"players":["Ann"]}`)
	follow := func() (*apitest.Stream, string) {
		key := first.Post("keys", `{"role":"watch"}`).Want(201)
		stream := second.As(key.Text("key")).Table(game.ID).Follow("")
		stream.Next()
		return stream, key.Text("id")
	}
	revokedUnheard, unheardKey := follow()
	revokedLater, laterKey := follow()

	postgres("stop")
	first.Get("/healthz").Want(503)
	game.Offer("", "12345", "ones").Refused(503, "unavailable", "out of reach")
	second.Get(game.Path).Want(503)
	postgres("start")

	// No notification tells of this one, as if it had been missed in the outage.
	must(0, second.command.Process.Signal(syscall.SIGSTOP))
	apitest.Exec(t, db, "DELETE FROM access_keys WHERE id = '"+unheardKey+"'")
	apitest.Exec(t, db, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'")
	must(0, second.command.Process.Signal(syscall.SIGCONT))
	revokedUnheard.WantEnd()

	keyed := first.With("Idempotency-Key", "k").Table(game.ID)
	apitest.Eventually(t, "a turn is scored again", func() bool {
		return keyed.Offer("", "12345", "ones").Status == 201
	})
	revokedLater.Next().Has("version", 2)
	apitest.Eventually(t, "the key is revoked", func() bool { return first.Delete("keys/"+laterKey).Status == 204 })
	revokedLater.WantEnd()
}

func TestPostgresThatIsNotOursOrIsNewerIsRefused(t *testing.T) {
	t.Parallel()
	foreign, newer := apitest.Postgres(t), apitest.Postgres(t)
	apitest.Exec(t, foreign, "CREATE TABLE games (id int)")
	wantFailure(t, "not a dicepad database", "--addr", "127.0.0.1:0", "--db", foreign)
	ownerKey(t, newer)
	apitest.Exec(t, newer, "INSERT INTO dicepad_migrations (version_id, is_applied) VALUES (99, true)")
	wantFailure(t, "newer dicepad", "--addr", "127.0.0.1:0", "--db", newer)
}

func TestThePasswordStaysOutOfWhatIsPrinted(t *testing.T) {
	t.Parallel()
	nowhere := "/dicepad?host=" + t.TempDir()
	for _, args := range [][]string{
		{"key", "--db", "postgres://ann:hunter2@" + nowhere},
		{"key", "--db", "postgres://" + nowhere + "&password=hunter2"},
		{"key", "--db", "postgres://ann:hunter2%zz@" + nowhere},
		{"key", "--db", "postgress://ann:hunter2@" + nowhere},
		{"key", "--db", "postgres:ann:hunter2@" + nowhere},
		{"key", "--db", "postgres://ann:1/hunter2@" + nowhere},
		{"postgres://ann:hunter2@" + nowhere},
		{"postgres://" + nowhere + "&password=hunter2"},
	} {
		stdout, stderr, status := run(t, args...)
		if status == 0 || strings.Contains(stdout+stderr, "hunter2") || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%v: status %d: %s%s", args, status, stdout, stderr)
		}
	}
	db := strings.Replace(apitest.Postgres(t), "dicepad@", "dicepad:hunter2@", 1)
	if s := serve(t, db); strings.Contains(s.stdout.String()+s.stderr.String(), "hunter2") {
		t.Errorf("the start-up text is: %s", &s.stdout)
	}
}
