package models

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"dicepad/models/domain"
	"dicepad/models/internal/fair"
	"dicepad/scoring"
)

func signUp(store *Store) Scope {
	household, _, err := store.SignUp(HouseholdChange{Name: new("Next door")})
	return Scope{store: store, household: must(household, err).ID}
}

func TestAHouseholdThatHasTakenItsShareWaitsAndAnotherDoesNot(t *testing.T) {
	for job, share := range map[Job]int{reading: 3, readingHistory: 1, Importing: 1, Solving: 1, Listing: 1} {
		work := func(ctx context.Context, s Scope) error {
			if job != reading && job != readingHistory {
				return s.inTurn(ctx, job, func() error { return nil })
			}
			_, err := s.Results(ctx, Filter{Rules: scoring.DefaultRules()})
			return err
		}
		synctest.Test(t, func(t *testing.T) {
			store := openAt(t, newPath(t))
			hog, neighbour := store.Home(), signUp(store)
			for range share {
				defer must(store.shares[job].Enter(t.Context(), hog.household))()
			}
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			if err := errors.Join(work(ctx, neighbour), store.Ping(ctx)); err != nil {
				t.Errorf("job %d: another household got %v", job, err)
			}
			if err := work(ctx, hog); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("job %d: got %v, want it to wait", job, err)
			}
		})
	}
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
		if _, err := hog.CreatePlayer("Ann"); !domain.HasCode(err, domain.Unavailable) {
			t.Errorf("got %v", err)
		}
		close(proceed)
		if first := fmt.Sprint(<-order, <-order, <-order); first != hog.household+hog.household+neighbour.household {
			t.Errorf("the first writes were those of %s", first)
		}
	})
}
