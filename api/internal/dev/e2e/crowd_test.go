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

	"dicepad/api/internal/dev/apitest"
)

// crowd is clients that play solo games without pause. Like a careful app, each
// sends a request again under the same key until it gets an answer.
type crowd struct {
	t       *testing.T
	server  atomic.Pointer[apitest.Client]
	stopped atomic.Bool
	clients sync.WaitGroup

	mu           sync.Mutex
	acknowledged map[string]int // turns by game
	turns        int
}

func startCrowd(t *testing.T, setUp apitest.Client, size int) *crowd {
	c := &crowd{t: t, acknowledged: map[string]int{}}
	c.server.Store(&setUp)
	rules := setUp.Post("rules", `{"name":"Ours","upper_bonus":50}`).Want(201).Text("id")
	player := setUp.Post("players", `{"name":"Crowd"}`).Want(201).Text("id")
	for range size {
		c.clients.Go(func() { c.play(player, rules) })
	}
	t.Cleanup(c.stop)
	return c
}

// play begins its games in each of the three ways, and renames their player after each.
func (c *crowd) play(player, houseRules string) {
	var game string
	for n := 0; !c.stopped.Load(); n++ {
		path, body, played := "games", `{"players":["`+player+`"]}`, 0
		switch n % 3 {
		case 0:
			const keptOffline = `{"players":[%q],"rules":%q,"client_id":%q,"turns":[{"box":"ones","points":2}]}`
			body, played = fmt.Sprintf(keptOffline, player, houseRules, rand.Text()), 1
		case 1:
			path, body = "games/"+game+"/rematch", ""
		}
		game = c.send(http.MethodPost, path, body, http.StatusCreated).Text("id")
		if c.acknowledge(game, played); game == "" || !c.fillCard(game, played) {
			return
		}
		c.send(http.MethodPatch, "games/"+game, `{"note":"Done"}`, http.StatusOK)
		c.send(http.MethodPatch, "players/"+player, `{"name":"`+rand.Text()+`"}`, http.StatusOK)
	}
}

func (c *crowd) fillCard(game string, played int) (full bool) {
	moves := []string{`"dice":[1,2,3,4,6]`, `"points":0`, `"scratch":true`}
	for i := played; i < len(apitest.YahtzeeBoxes); i++ {
		turn := fmt.Sprintf(`{"box":%q,%s}`, apitest.YahtzeeBoxes[i], moves[i%len(moves)])
		if c.stopped.Load() || c.send(http.MethodPost, "games/"+game+"/turns", turn, http.StatusCreated).Body == "" {
			return false
		}
		c.acknowledge(game, i+1)
	}
	return true
}

func (c *crowd) acknowledge(game string, turns int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.turns += turns - c.acknowledged[game]
	c.acknowledged[game] = turns
}

func (c *crowd) send(method, path, body string, status int) apitest.Reply {
	key := rand.Text()
	for ; c.t.Context().Err() == nil; time.Sleep(5 * time.Millisecond) {
		reply, err := c.server.Load().With("Idempotency-Key", key).Try(method, path, body)
		if err == nil && reply.Status != http.StatusServiceUnavailable {
			if reply.Status != status {
				c.t.Errorf("%s %s: %d %s", method, path, reply.Status, reply.Body)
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
