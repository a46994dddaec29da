package fair

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
)

// hall has visitors stay until they are sent home, and notes whose they were in the order of their coming in.
type hall struct {
	*Gate
	inside chan string
	home   chan struct{}
}

func newHall(places, share int) hall {
	return hall{NewGate(places, share), make(chan string, 2*MaxWaiting), make(chan struct{})}
}

func (h hall) arrive(ctx context.Context, households string) {
	for household := range strings.SplitSeq(households, "") {
		go func() {
			if leave, err := h.Enter(ctx, household); err == nil {
				h.inside <- household
				<-h.home
				leave()
			}
		}()
		synctest.Wait()
	}
}

func (h hall) want(t *testing.T, sentHome int, admitted string) {
	t.Helper()
	for range sentHome {
		h.home <- struct{}{}
		synctest.Wait()
	}
	var inside strings.Builder
	for len(h.inside) > 0 {
		inside.WriteString(<-h.inside)
	}
	if got := inside.String(); got != admitted {
		t.Errorf("admitted %q, want %q", got, admitted)
	}
}

func TestHouseholdsTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHall(1, 1)
		h.arrive(t.Context(), "aaaaabbc")
		h.want(t, 8, "aabcabaa")
		if len(h.held)+len(h.waiting.lines)+len(h.waiting.rotation) > 0 || h.free != 1 {
			t.Errorf("an empty gate is %+v", h.Gate)
		}
	})
}

func TestNoHouseholdHoldsMoreThanItsShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHall(3, 2)
		h.arrive(t.Context(), "aaabb")
		h.want(t, 0, "aab")
		h.want(t, 5, "ab")
	})
}

func TestAFullLineTurnsOnlyItsOwnHouseholdAwayAndThoseWhoLeaveGiveTheirPlaceUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHall(1, 1)
		impatient, leave := context.WithCancel(t.Context())
		h.arrive(impatient, strings.Repeat("a", 1+MaxWaiting))
		if _, err := h.Enter(t.Context(), "a"); !errors.Is(err, ErrCrowded) {
			t.Errorf("got %v", err)
		}
		h.arrive(t.Context(), "b")
		leave()
		synctest.Wait()
		h.want(t, 2, "ab")

		for range 100 { // a place may be given in the very moment of leaving
			if leave, err := h.Enter(impatient, "a"); err == nil {
				leave()
			}
		}
		if h.free != 1 {
			t.Error("a place was lost")
		}
	})
}
