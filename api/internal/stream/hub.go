// Package stream sends committed changes to clients, as server-sent events.
package stream

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"dicepad/api/internal/problem"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
)

// maxStreams is how many streams one household may have open on one server.
const maxStreams = 500

// Hub passes committed changes to the open streams. It never waits for one: a
// stream has room for a single frame, and a newer one replaces it.
type Hub struct {
	// Heartbeat is how often a quiet stream gets a comment. Set it before the first stream.
	Heartbeat time.Duration

	stopping context.Context
	stop     context.CancelFunc

	mu         sync.Mutex
	households map[string]*audience
}

// audience is the streams of one household, by game.
type audience struct {
	games map[string]map[*subscriber]struct{}
	size  int
}

type subscriber struct {
	household, game string
	wake            chan struct{}

	// Guarded by Hub.mu.
	newest *frame
	stale  bool // something changed that only the database can tell
}

// frame is a version of a game as an event. However many streams send it, it is encoded once.
type frame struct {
	version int
	last    bool
	encode  func() ([]byte, error)
}

func newFrame(game *models.Game) *frame {
	return &frame{
		version: game.Version,
		last:    game.Status() == domain.StatusDeleted,
		encode: sync.OnceValues(func() ([]byte, error) {
			data, err := json.Marshal(reply.NewGame(game))
			return fmt.Appendf(nil, "event: game\nid: %d\ndata: %s\n\n", game.Version, data), err
		}),
	}
}

// NewHub returns a Hub with no streams.
func NewHub() *Hub {
	h := &Hub{Heartbeat: 15 * time.Second, households: map[string]*audience{}}
	h.stopping, h.stop = context.WithCancel(context.Background())
	return h
}

// Stop ends every stream, and any later one after its first event.
func (h *Hub) Stop() { h.stop() }

func (h *Hub) subscribe(household, game string) (*subscriber, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := h.households[household]
	if a == nil {
		a = &audience{games: map[string]map[*subscriber]struct{}{}}
		h.households[household] = a
	}
	if a.size >= maxStreams {
		return nil, domain.Refuse(problem.RateLimited, say("stream.too_many", maxStreams))
	}
	if a.games[game] == nil {
		a.games[game] = map[*subscriber]struct{}{}
	}
	sub := &subscriber{household: household, game: game, wake: make(chan struct{}, 1)}
	a.games[game][sub] = struct{}{}
	a.size++
	return sub, nil
}

func (h *Hub) unsubscribe(sub *subscriber) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := h.households[sub.household]
	delete(a.games[sub.game], sub)
	if len(a.games[sub.game]) == 0 {
		delete(a.games, sub.game)
	}
	a.size--
	if a.size == 0 {
		delete(h.households, sub.household)
	}
}

// Publish tells the streams of a change.
func (h *Hub) Publish(change models.Change) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if change.Household == "" {
		for _, a := range h.households {
			a.notify(change)
		}
	} else if a := h.households[change.Household]; a != nil {
		a.notify(change)
	}
}

func (a *audience) notify(change models.Change) {
	if change.GameID == "" {
		for _, subscribers := range a.games {
			offer(subscribers, nil)
		}
	} else if subscribers := a.games[change.GameID]; subscribers != nil {
		offer(subscribers, change.Game)
	}
}

// offer hands subscribers a game, or with no game tells them to read it again.
func offer(subscribers map[*subscriber]struct{}, game *models.Game) {
	var next *frame
	if game != nil {
		next = newFrame(game)
	}
	for sub := range subscribers {
		// Writes of one commit publish in any order.
		if next == nil {
			sub.stale = true
		} else if sub.newest == nil || next.version > sub.newest.version {
			sub.newest = next
		}
		select {
		case sub.wake <- struct{}{}:
		default:
		}
	}
}

// take returns what has come for a subscriber since it last asked.
func (h *Hub) take(sub *subscriber) (newest *frame, stale bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	newest, stale = sub.newest, sub.stale
	sub.newest, sub.stale = nil, false
	return newest, stale
}

// Open counts the streams.
func (h *Hub) Open() (count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, a := range h.households {
		count += a.size
	}
	return count
}
