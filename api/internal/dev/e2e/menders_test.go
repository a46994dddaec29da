//go:build unix

package e2e

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/dev/apitest"
)

// mending is a write, and the game that it must leave. Each raises the version by one, so a write that is lost or
// applied twice shows in every later one. GAME, ANN, BO and CY stand for a game and players that no other client has.
type mending struct {
	method, path, body string
	repeat             int // the status of a repeat, on a route that takes no idempotency key
	game               string
	revisions          string
}

const gameToMend = `{"players":["ANN"],"turns":[{"box":"ones","points":3},{"box":"twos","points":6},
	{"box":"threes","points":9}]}`

var mendings = []mending{
	{"DELETE", "games/GAME/turns/1?earlier=true", "", 0, "in_progress ANN 15", "undo"},
	{"PATCH", "games/GAME/turns/2", `{"points":8}`, 0, "in_progress ANN 17", "correction undo"},
	{"POST", "games/GAME/revisions/1/restore", "", 0, "in_progress ANN 18", "restore correction undo"},
	{"DELETE", "games/GAME", "", 0, "deleted ANN 18", ""},
	{"POST", "games/GAME/restore", "", 0, "in_progress ANN 18", "restore correction undo"},
	{"PATCH", "games/GAME/players/ANN", `{"player":"BO"}`, 0, "in_progress BO 18", allRevisions},
	{"PATCH", "games/GAME", `{"tag":"Cup"}`, 0, "in_progress BO 18 Cup", allRevisions},
	{"POST", "players/BO/merge", `{"into":"CY"}`, http.StatusConflict, "in_progress CY 18 Cup", allRevisions},
	{"DELETE", "players/CY/merged/BO", "", http.StatusNotFound, "in_progress BO 18 Cup", allRevisions},
}

const allRevisions = "seat_handed_over restore correction undo"

// menders is clients that take one game after another through the mendings, in a household of their own.
type menders struct {
	t       *testing.T
	key     string
	server  atomic.Pointer[apitest.Client]
	stopped atomic.Bool
	clients sync.WaitGroup

	mu       sync.Mutex
	games    []*strings.Replacer // those that are through, each as what its placeholders stand for
	repeated atomic.Int64        // writes that were stored, but whose answer was lost
}

func startMenders(t *testing.T, server apitest.Client, count int) *menders {
	m := &menders{t: t, key: server.Post("households", `{"name":"Menders"}`).Want(201).Text("key")}
	m.moveTo(server)
	for range count {
		m.clients.Go(func() {
			for !m.stopped.Load() && !t.Failed() {
				m.mendAGame()
			}
		})
	}
	t.Cleanup(m.stop)
	return m
}

func (m *menders) moveTo(server apitest.Client) { m.server.Store(new(server.As(m.key))) }

func (m *menders) stop() {
	m.stopped.Store(true)
	m.clients.Wait()
}

func (m *menders) mendAGame() {
	var pairs []string
	for _, player := range []string{"ANN", "BO", "CY"} {
		name := rand.Text()
		m.send(http.MethodPost, "players", `{"name":"`+name+`"}`, http.StatusConflict)
		pairs = append(pairs, player, m.send(http.MethodGet, "players/"+name, "", 0).Text("id"))
	}
	game := m.send(http.MethodPost, "games", strings.NewReplacer(pairs...).Replace(gameToMend), 0).Text("id")
	ids := strings.NewReplacer(append(pairs, "GAME", game)...)
	for i, step := range mendings {
		m.send(step.method, ids.Replace(step.path), ids.Replace(step.body), step.repeat)
		if !m.isAsAfter(i, ids) {
			return
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.games = append(m.games, ids)
}

// isAsAfter reads a game and its revisions back, and reports how they differ from what a mending leaves.
func (m *menders) isAsAfter(index int, ids *strings.Replacer) bool {
	step := mendings[index]
	game := m.send(http.MethodGet, ids.Replace("games?id=GAME&updated_since=2000-01-01T00:00:00Z"), "", 0)
	got := words(game.At("items.0.[version,status,players.0.id,players.0.totals.total,tag]")) + ": "
	if step.revisions != "" { // a deleted game shows none
		got += words(m.send(http.MethodGet, ids.Replace("games/GAME/revisions"), "", 0).At("items.#.action"))
	}
	want := fmt.Sprintf("%d %s: %s", index+2, ids.Replace(step.game), step.revisions)
	if got != want && m.t.Context().Err() == nil {
		m.t.Errorf("after %s %s the game is %q, want %q", step.method, ids.Replace(step.path), got, want)
	}
	return got == want
}

func words(list gjson.Result) string {
	var text strings.Builder
	for _, item := range list.Array() {
		text.WriteString(item.String() + " ")
	}
	return strings.TrimSpace(text.String())
}

// send tries until it gets an answer. That must be a success, or the status of a repeat if an answer was lost.
func (m *menders) send(method, path, body string, repeat int) apitest.Reply {
	key := rand.Text()
	for again := false; m.t.Context().Err() == nil; again = true {
		reply, err := m.server.Load().With("Idempotency-Key", key).Try(method, path, body)
		switch {
		case err != nil || reply.Status == http.StatusServiceUnavailable:
			time.Sleep(5 * time.Millisecond)
			continue
		case again && (reply.Status == repeat || reply.Header.Get("Idempotent-Replayed") != ""):
			m.repeated.Add(1)
		case reply.Status >= http.StatusMultipleChoices:
			m.t.Errorf("%s %s: %d %s", method, path, reply.Status, reply.Body)
		}
		return reply
	}
	return apitest.Reply{}
}

// wantEveryGameAsItWasLeft lets each client finish its game, and reads them all again.
func (m *menders) wantEveryGameAsItWasLeft() {
	m.t.Helper()
	m.stop()
	for _, ids := range m.games {
		m.isAsAfter(len(mendings)-1, ids)
	}
	m.server.Load().Get("manifest").Has("games.#", len(m.games))
	m.t.Logf("%d mendings in %d games; %d writes were stored but not answered",
		len(m.games)*len(mendings), len(m.games), m.repeated.Load())
}
