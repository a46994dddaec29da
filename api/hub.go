package api

import (
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"

	"dicepad/models"
)

// maxStreams is how many streams one household may have open on one server.
const maxStreams = 500

// hub passes committed changes to the open streams. It never waits for one: a
// stream has room for a single frame, and a newer one replaces it.
type hub struct {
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

	// Guarded by hub.mu.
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
		last:    game.Status() == models.StatusDeleted,
		encode: sync.OnceValues(func() ([]byte, error) {
			data, err := json.Marshal(newGameReply(game))
			return fmt.Appendf(nil, "event: game\nid: %d\ndata: %s\n\n", game.Version, data), err
		}),
	}
}

func newHub() *hub { return &hub{households: map[string]*audience{}} }

func (h *hub) subscribe(household, game string) (*subscriber, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := h.households[household]
	if a == nil {
		a = &audience{games: map[string]map[*subscriber]struct{}{}}
		h.households[household] = a
	}
	if a.size >= maxStreams {
		return nil, refuse(codeRateLimited, "A household can have at most %d streams open.", maxStreams)
	}
	if a.games[game] == nil {
		a.games[game] = map[*subscriber]struct{}{}
	}
	sub := &subscriber{household: household, game: game, wake: make(chan struct{}, 1)}
	a.games[game][sub] = struct{}{}
	a.size++
	return sub, nil
}

func (h *hub) unsubscribe(sub *subscriber) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := h.households[sub.household]
	if delete(a.games[sub.game], sub); len(a.games[sub.game]) == 0 {
		delete(a.games, sub.game)
	}
	if a.size--; a.size == 0 {
		delete(h.households, sub.household)
	}
}

func (h *hub) publish(change models.Change) {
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
func (h *hub) take(sub *subscriber) (newest *frame, stale bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	newest, stale = sub.newest, sub.stale
	sub.newest, sub.stale = nil, false
	return newest, stale
}

// open counts the streams.
func (h *hub) open() (count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, a := range h.households {
		count += a.size
	}
	return count
}
