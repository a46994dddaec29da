package models

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"dicepad/models/internal/fair"
	"dicepad/scoring/problem"
)

// The other jobs are tested through the routes that do them.
func TestAHouseholdThatHasItsShareOfTheReadersWaitsAndAnotherDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openAt(t, newPath(t))
		hog, neighbour := store.Home(), signUp(store)
		for range 3 {
			defer must(hog.AwaitShare(t.Context(), reading))()
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := neighbour.Players(ctx); errors.Join(err, store.Ping(ctx)) != nil {
			t.Errorf("another household got %v", err)
		}
		if _, err := hog.Players(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want it to wait", err)
		}
	})
}

func TestAFullLineAtTheWriterMakesOnlyItsOwnHouseholdUnavailable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openAt(t, newPath(t))
		hog, neighbour := store.Home(), signUp(store)
		proceed, order := make(chan struct{}), make(chan string, 2+fair.MaxWaiting)
		queue := func(s Scope) {
			go s.commit(func(*txn) error { //nolint:errcheck // the order says that it ran
				<-proceed
				order <- s.household
				return nil
			})
			synctest.Wait()
		}
		for range 1 + fair.MaxWaiting {
			queue(hog)
		}
		queue(neighbour)
		if _, err := hog.CreatePlayer("Ann"); problem.CodeOf(err) != problem.Unavailable {
			t.Errorf("got %v", err)
		}
		close(proceed)
		if first := fmt.Sprint(<-order, <-order, <-order); first != hog.household+hog.household+neighbour.household {
			t.Errorf("the first writes were those of %s", first)
		}
	})
}
