//go:build unix

package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

var kills = flag.Int("kills", 5, "how many times to kill the server under load")

// wantExactlyWhatWasAcknowledged ends the crowd's play. A turn or game that was lost, or stored twice, is a difference.
func wantExactlyWhatWasAcknowledged(t *testing.T, players *crowd, s *server) {
	t.Helper()
	players.stop()
	acknowledged, turns := players.soFar()
	if stored := storedTurns(s); !maps.Equal(stored, acknowledged) {
		t.Errorf("the server has %v, but acknowledged %v", stored, acknowledged)
	}
	for _, game := range s.Get("games?view=summary&limit=200").At("items").Array() {
		if game.Get("next_game").Str != "" && game.Get("note").Str != "Done" {
			t.Errorf("a note is lost: %s", game.Raw)
		}
	}
	t.Logf("%d turns in %d games", turns, len(acknowledged))
}

func TestKilledAtRandomMomentsUnderLoad(t *testing.T) {
	t.Parallel()
	db, random := apitest.SQLite(t), rand.New(rand.NewPCG(1, 1))
	s := serve(t, db, "--signup")
	players := startCrowd(t, s.Client, 16)
	menders := startMenders(t, s.Client, 8)
	for range *kills {
		players.waitFor(1)
		time.Sleep(time.Duration(random.IntN(100_000)) * time.Microsecond)
		s.signal(syscall.SIGKILL)
		s = serve(t, db)
		if verdict := apitest.Query(t, db, "PRAGMA integrity_check"); verdict != "ok" {
			t.Fatal(verdict)
		}
		players.server.Store(&s.Client)
		menders.moveTo(s.Client)
	}
	menders.wantEveryGameAsItWasLeft()
	wantExactlyWhatWasAcknowledged(t, players, s)
}

func TestClientsThatHangUpHarmNobody(t *testing.T) {
	t.Parallel()
	s := serve(t, apitest.SQLite(t))
	players := startCrowd(t, s.Client, 16)
	game := s.Start(`{"players":["Ann"]}`)
	for i, box := range apitest.YahtzeeBoxes {
		players.waitFor(10)
		conn := must(net.Dial("tcp", strings.TrimPrefix(s.URL, "http://")))
		must(0, s.Request(http.MethodPost, game.Path+"/turns", apitest.TurnBody("", "12346", box)).Write(conn))
		conn.Close()
		apitest.Eventually(t, "the turn is stored all the same", func() bool {
			return game.Game().Text("last_turn.round") == fmt.Sprint(i+1)
		})
	}
	s.Delete(game.Path).Want(204)
	wantExactlyWhatWasAcknowledged(t, players, s)
}
