package stream

import (
	"slices"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// A change on another server, or to many games at once, comes without its game.
// One goroutine reads it for all of a household's streams.

// outageRetry is how soon the database is asked again when it is out of reach.
const outageRetry = time.Second

// readLater is called with the lock held.
func (h *Hub) readLater(a *audience, game string) {
	if !a.watches(game) || len(a.unread) > 0 && slices.Contains(a.unread[1:], game) {
		return
	}
	if len(a.unread) >= maxFramesWaiting && a.subscribers[game] == nil { // the reading has fallen behind
		a.tell(allGames, news{refresh: true})
		return
	}
	a.unread = append(a.unread, game)
	if len(a.unread) == 1 {
		go h.readAll(a, game)
	}
}

func (h *Hub) readAll(a *audience, id string) {
	for id != "" && h.stopping.Err() == nil {
		game, err := a.games.GameEvenIfDeleted(h.stopping, id)
		if problem.CodeOf(err) == problem.Unavailable {
			time.Sleep(outageRetry)
		}
		id = h.afterReading(a, game, err)
	}
}

// afterReading passes on the first of the unread games, and returns the one to read next, if there is one.
func (h *Hub) afterReading(a *audience, game *domain.Game, err error) (next string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	id := a.unread[0]
	switch {
	case problem.CodeOf(err) == problem.Unavailable && a.watches(id):
		return id
	case err != nil: // such as a game that was erased
		a.tell(id, news{failure: err})
		a.tell(allGames, news{refresh: true})
	default:
		a.passOn(game)
	}
	a.unread = a.unread[1:]
	if len(a.unread) == 0 {
		return ""
	}
	return a.unread[0]
}
