//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/url"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"dicepad/api/internal/dev/apitest"
)

// withParameters changes the query of a database's URL.
func withParameters(db string, namesAndValues ...string) string {
	address := must(url.Parse(db))
	query := address.Query()
	for i := 0; i < len(namesAndValues); i += 2 {
		query.Set(namesAndValues[i], namesAndValues[i+1])
	}
	address.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	return address.String()
}

// playSideBySide has eight players score at once in one game, which makes their writes wait for each other.
func playSideBySide(s *server) {
	s.T.Helper()
	game := s.Start(`{"players":["0","1","2","3","4","5","6","7"],"turn_order":"any"}`)
	var players sync.WaitGroup
	for player := range 8 {
		players.Go(func() {
			for _, box := range apitest.YahtzeeBoxes {
				game.Offer(fmt.Sprint(player), "12346", box).Has("id", game.ID)
			}
		})
	}
	players.Wait()
	game.Game().Has("status", "finished")
}

func TestTheDatabasesDefaultIsolationDoesNotMatter(t *testing.T) {
	t.Parallel()
	for _, level := range []string{"repeatable read", "serializable"} {
		playSideBySide(serve(t, withParameters(apitest.Postgres(t), "default_transaction_isolation", level)))
	}
}

func TestAMissingSchemaIsNamed(t *testing.T) {
	t.Parallel()
	db := withParameters(apitest.Postgres(t), "search_path", "nowhere")
	wantFailure(t, "has no schema nowhere", "key", "--db", db)
}

func TestRestoredRenewsVersionsOnPostgres(t *testing.T) {
	t.Parallel()
	db := apitest.Postgres(t)
	game := serve(t, db).Start(`{"players":["Ann"]}`)
	stdout, stderr, _ := run(t, "renew-versions", "--db", db)
	wantText(t, stdout+stderr, "new version: 1.")
	game.With("If-Match", `"1"`).Table(game.ID).Offer("", "12346", "ones").Want(412)
	game.Play("", "12346", "ones")
}

// lossyLink stands before PostgreSQL. Once armed, it breaks a connection in place of passing on a commit's answer.
func lossyLink(t *testing.T, db string, armed *atomic.Bool) string {
	t.Helper()
	config := must(pgconn.ParseConfig(db))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	relay := func(client net.Conn) {
		defer client.Close()
		network, address := pgconn.NetworkAddress(config.Host, config.Port)
		server, err := net.Dial(network, address)
		if err != nil {
			return
		}
		go func() {
			defer server.Close()
			_, _ = io.Copy(server, client)
		}()
		for answer, wrote := make([]byte, 64<<10), false; ; {
			size, err := server.Read(answer)
			wrote = wrote || armed.Load() && bytes.Contains(answer[:size], []byte("UPDATE 1"))
			if err != nil || wrote && bytes.Contains(answer[:size], []byte("COMMIT")) && armed.Swap(false) {
				return
			}
			_, _ = client.Write(answer[:size])
		}
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client)
		}
	}()
	port := fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
	return withParameters(db, "host", "127.0.0.1", "port", port, "sslmode", "disable")
}

func TestACommitWhoseAnswerIsLostCountsOnce(t *testing.T) {
	t.Parallel()
	var armed atomic.Bool
	s := serve(t, lossyLink(t, apitest.Postgres(t), &armed))
	game := s.Start(`{"players":["Ann"]}`)
	stream := game.Follow("")
	stream.Next()

	armed.Store(true)
	game.Offer("", "12346", "ones").Want(503)
	stream.Next().Has("players.0.boxes.ones", 1)

	// With a key, the server finds out for itself that the turn is there.
	armed.Store(true)
	answer := s.With("Idempotency-Key", "k").Table(game.ID).Play("", "12346", "twos").Has("version", 3)
	if armed.Load() || answer.Header.Get("Idempotent-Replayed") == "" {
		t.Error("the answer did not come from the key's receipt")
	}
	stream.Next().Has("version", 3)
}

func TestAStartThatWaitsForAnotherServersMigrationSaysSo(t *testing.T) {
	db := apitest.Postgres(t) // not in parallel, since the lock is the whole database's
	other := must(pgconn.Connect(t.Context(), db))
	must(other.Exec(t.Context(), "SELECT pg_advisory_lock(x'64696365706164'::bigint)").ReadAll())
	s := launch(t, exec.Command(binary, "--db", db))
	s.awaitLog("waiting for another process")
	must(0, other.Close(t.Context()))
	s.ready()
}
