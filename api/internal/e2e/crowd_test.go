//go:build unix

package e2e

import (
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"dicepad/api/internal/apitest"
)

// crowd is clients that play solo games without pause. Like a careful app, each
// sends a request again under the same key until it gets an answer.
type crowd struct {
	t       *testing.T
	url     atomic.Pointer[string]
	stopped atomic.Bool
	clients sync.WaitGroup

	mu           sync.Mutex
	acknowledged map[string]int // turns by game
	turns        int
}

func startCrowd(t *testing.T, url string, size int) *crowd {
	c := &crowd{t: t, acknowledged: map[string]int{}}
	c.url.Store(&url)
	for range size {
		c.clients.Go(c.play)
	}
	t.Cleanup(c.stop)
	return c
}

func (c *crowd) play() {
	for !c.stopped.Load() {
		game := c.post("games", `{"players":["Ann"]}`).Text("id")
		c.acknowledge(game, 0)
		for i, box := range apitest.YahtzeeBoxes {
			turn := apitest.TurnBody("", "12346", box)
			if game == "" || c.stopped.Load() || c.post("games/"+game+"/turns", turn).Status != http.StatusCreated {
				return
			}
			c.acknowledge(game, i+1)
		}
	}
}

func (c *crowd) acknowledge(game string, turns int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.turns += turns - c.acknowledged[game]
	c.acknowledged[game] = turns
}

func (c *crowd) post(path, body string) apitest.Reply {
	key := rand.Text()
	for ; c.t.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
		client := apitest.Client{T: c.t, URL: *c.url.Load()}
		reply, err := client.With("Idempotency-Key", key).Try(http.MethodPost, path, body)
		if err == nil && reply.Status != http.StatusServiceUnavailable {
			if reply.Status != http.StatusCreated {
				c.t.Errorf("POST %s: %d %s", path, reply.Status, reply.Body)
			}
			return reply
		}
	}
	return apitest.Reply{}
}

// waitFor returns the turns acknowledged in each game, once there are that many more.
func (c *crowd) waitFor(more int) map[string]int {
	c.t.Helper()
	_, before := c.soFar()
	apitest.Eventually(c.t, fmt.Sprint(more, " more turns are scored"), func() bool {
		_, turns := c.soFar()
		return turns >= before+more
	})
	games, _ := c.soFar()
	return games
}

func (c *crowd) soFar() (games map[string]int, turns int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.acknowledged), c.turns
}

// stop waits until every request in flight has had its answer.
func (c *crowd) stop() {
	c.stopped.Store(true)
	c.clients.Wait()
}

// storedTurns counts the turns of every game on a server.
func storedTurns(s *server) map[string]int {
	turns := map[string]int{}
	for cursor, more := "", true; more; more = cursor != "" {
		page := s.Get("games?limit=200&cursor=" + cursor).Want(200)
		for _, game := range page.At("items").Array() {
			turns[game.Get("id").Str] = int(game.Get("last_turn.round").Int())
		}
		cursor = page.Text("next_cursor")
	}
	return turns
}
