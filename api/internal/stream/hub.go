// Package stream sends committed changes to clients, as server-sent events.
package stream

import (
	"context"
	"slices"
	"sync"
	"time"

	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

const (
	// maxStreams is how many streams one household may have open on one server.
	maxStreams = 500
	// maxVersionsKept bounds an audience's memory. Only changes of the last moments can come out of order.
	maxVersionsKept = 4096
)

// Hub passes committed changes to the open streams. It never waits for one.
type Hub struct {
	// Heartbeat is how often a quiet stream gets a comment. Set it before the first stream.
	Heartbeat time.Duration

	stopping context.Context
	stop     context.CancelFunc

	mu         sync.Mutex
	households map[string]*audience
}

// audience is the streams of one household.
type audience struct {
	games gameReader
	// subscribers are by the id of their game. Those of the whole household are under allGames.
	subscribers map[string][]*subscriber
	all         []*subscriber  // oldest first
	versions    map[string]int // the newest of each game that was passed on
	unread      []string       // games that changed and must be read, the one being read first
}

const allGames = ""

// gameReader is the part of a models.Scope that a Hub needs.
type gameReader interface {
	HouseholdID() string
	GameEvenIfDeleted(ctx context.Context, id string) (*domain.Game, error)
}

// NewHub returns a Hub with no streams.
func NewHub() *Hub {
	h := &Hub{Heartbeat: 15 * time.Second, households: map[string]*audience{}}
	h.stopping, h.stop = context.WithCancel(context.Background())
	return h
}

// Stop ends every stream, and any later one after its first event.
func (h *Hub) Stop() { h.stop() }

// Open counts the streams.
func (h *Hub) Open() (count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, a := range h.households {
		count += len(a.all)
	}
	return count
}

func (h *Hub) subscribe(games gameReader, key, game string) (*subscriber, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	a := h.households[games.HouseholdID()]
	if a == nil {
		a = &audience{games: games, subscribers: map[string][]*subscriber{}, versions: map[string]int{}}
		h.households[games.HouseholdID()] = a
	}
	if len(a.all) >= maxStreams && !a.makeRoomFor(key) {
		return nil, problem.RateLimited.New("stream.too_many", maxStreams)
	}
	sub := &subscriber{audience: a, key: key, game: game, wake: make(chan struct{}, 1)}
	a.all, a.subscribers[game] = append(a.all, sub), append(a.subscribers[game], sub)
	return sub, nil
}

// makeRoomFor ends the oldest stream of the key that has most, if that has more than this one would.
// So one key may use all of a household's streams, but only while no other wants any.
func (a *audience) makeRoomFor(key string) bool {
	streams := map[string]int{}
	for _, sub := range a.all {
		streams[sub.key]++
	}
	oldest := slices.MaxFunc(a.all, func(a, b *subscriber) int { return streams[a.key] - streams[b.key] })
	if streams[oldest.key] <= streams[key]+1 {
		return false
	}
	oldest.hear(news{failure: errStreamOver})
	return a.drop(oldest)
}

// drop reports whether the subscriber was still there.
func (a *audience) drop(sub *subscriber) bool {
	isIt, before := func(other *subscriber) bool { return other == sub }, len(a.all)
	a.all, a.subscribers[sub.game] = slices.DeleteFunc(a.all, isIt), slices.DeleteFunc(a.subscribers[sub.game], isIt)
	if len(a.subscribers[sub.game]) == 0 {
		delete(a.subscribers, sub.game)
	}
	return len(a.all) < before
}

func (h *Hub) unsubscribe(sub *subscriber) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if a := sub.audience; a.drop(sub) && len(a.all) == 0 {
		delete(h.households, a.games.HouseholdID())
	}
}

// take returns what has come for a subscriber since it last asked.
func (h *Hub) take(sub *subscriber) news {
	h.mu.Lock()
	defer h.mu.Unlock()
	taken := sub.news
	sub.news = news{}
	return taken
}

// Publish tells the streams of a change.
func (h *Hub) Publish(change models.Change) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if change.Household == "" {
		for _, a := range h.households {
			h.publishTo(a, change)
		}
	} else if a := h.households[change.Household]; a != nil {
		h.publishTo(a, change)
	}
}

func (h *Hub) publishTo(a *audience, change models.Change) {
	switch {
	case change.Game != nil:
		a.passOn(change.Game)
	case change.GameID != "":
		h.readLater(a, change.GameID)
	default:
		for game := range a.subscribers {
			a.tell(game, news{checkKey: true, refresh: !change.OnlyKeys})
			if game != allGames && !change.OnlyKeys {
				h.readLater(a, game)
			}
		}
	}
}

func (a *audience) tell(game string, n news) {
	for _, sub := range a.subscribers[game] {
		sub.hear(n)
	}
}

func (a *audience) watches(game string) bool {
	return a.subscribers[game] != nil || a.subscribers[allGames] != nil
}

// passOn drops a version that was overtaken: the writes of one commit publish in any order.
func (a *audience) passOn(game *domain.Game) {
	if !a.watches(game.ID) || game.Version <= a.versions[game.ID] {
		return
	}
	if len(a.versions) >= maxVersionsKept {
		clear(a.versions)
	}
	a.versions[game.ID] = game.Version
	changed := news{frames: []*frame{newFrame(game)}}
	a.tell(game.ID, changed)
	a.tell(allGames, changed)
}
