package stream

import (
	"context"
	"io"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// shelf hands out any game that is asked for, at the next version, and counts the reads.
type shelf struct {
	reads   atomic.Int32
	failure atomic.Pointer[problem.Error]
}

func (*shelf) HouseholdID() string { return "home" }

func (s *shelf) GameEvenIfDeleted(_ context.Context, id string) (*domain.Game, error) {
	if failure := s.failure.Load(); failure != nil {
		return nil, failure
	}
	return &domain.Game{Details: domain.Details{ID: id, Version: int(s.reads.Add(1))}}, nil
}

func subscribeAll(h *Hub, games gameReader, ids ...string) (subs []*subscriber) {
	for _, id := range ids {
		sub, _ := h.subscribe(games, "key", id)
		subs = append(subs, sub)
	}
	return subs
}

func changed(id string, version int) models.Change {
	game := &domain.Game{Details: domain.Details{ID: id, Version: version}}
	return models.Change{Household: "home", GameID: id, Game: game}
}

func TestTheHubKeepsNothingOfStreamsThatHaveEnded(t *testing.T) {
	h := NewHub()
	subs := subscribeAll(h, &shelf{}, "a game", "another game")
	h.unsubscribe(subs[0])
	if games := h.households["home"].subscribers; len(games) != 1 {
		t.Errorf("with one stream, it keeps %v", games)
	}
	h.unsubscribe(subs[1])
	if len(h.households) != 0 {
		t.Errorf("with no streams, it keeps %v", h.households)
	}
}

func TestAChangeIsReadAndEncodedOnceForAllStreams(t *testing.T) {
	for name, change := range map[string]models.Change{
		"on another server": {Household: "home", GameID: "g"},
		"to many games":     {Household: "home"},
	} {
		synctest.Test(t, func(t *testing.T) {
			h, games := NewHub(), &shelf{}
			subs := subscribeAll(h, games, "g", "g", "g", allGames, allGames)
			h.Publish(change)
			synctest.Wait()
			frames := map[*frame]int{}
			for _, sub := range subs {
				frames[h.take(sub).frames[0]]++
			}
			if games.reads.Load() != 1 || len(frames) != 1 {
				t.Errorf("a change %s took %d reads and %d frames", name, games.reads.Load(), len(frames))
			}
		})
	}
}

func TestAGameIsReadAgainAfterAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, games := NewHub(), &shelf{}
		sub := subscribeAll(h, games, "g")[0]
		games.failure.Store(problem.Unavailable.New("storage.unavailable").Because(io.EOF))
		h.Publish(models.Change{Household: "home", GameID: "g"})
		synctest.Wait()
		games.failure.Store(nil)
		time.Sleep(2 * outageRetry)
		if n := h.take(sub); len(n.frames) != 1 || n.failure != nil {
			t.Errorf("got %+v", n)
		}
	})
}

func TestASlowReaderSkipsOrIsToldToRefresh(t *testing.T) {
	h := NewHub()
	subs := subscribeAll(h, &shelf{}, "g", allGames)
	for _, version := range []int{1, 3, 2, 4} {
		h.Publish(changed("g", version))
	}
	versions := func(n news) (list []int) {
		for _, f := range n.frames {
			list = append(list, f.game.Version)
		}
		return list
	}
	ofGame, ofHousehold := h.take(subs[0]), h.take(subs[1])
	if !slices.Equal(versions(ofGame), []int{4}) || !slices.Equal(versions(ofHousehold), []int{1, 3, 4}) {
		t.Errorf("got %v and %v", versions(ofGame), versions(ofHousehold))
	}

	for version := range maxFramesWaiting + 1 {
		h.Publish(changed("other", version+1))
	}
	if behind := h.take(subs[1]); ofHousehold.refresh || !behind.refresh || len(behind.frames) != 1 {
		t.Errorf("a reader who fell behind has %d frames, and refresh is %v", len(behind.frames), behind.refresh)
	}
}
