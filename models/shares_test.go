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
	leaderboard := func(ctx context.Context, s Scope) error {
		_, err := s.Results(ctx, Filter{Rules: scoring.DefaultRules()})
		return err
	}
	nothing := func() error { return nil }
	for name, c := range map[string]struct {
		gate  func(shares) *fair.Gate
		share int
		work  func(context.Context, Scope) error
	}{
		"readers":   {func(s shares) *fair.Gate { return s.readers }, 3, leaderboard},
		"histories": {func(s shares) *fair.Gate { return s.histories }, 1, leaderboard},
		"imports": {func(s shares) *fair.Gate { return s.imports }, 1,
			func(ctx context.Context, s Scope) error { return s.InImportTurn(ctx, nothing) }},
		"solves": {func(s shares) *fair.Gate { return s.solves }, 1,
			func(ctx context.Context, s Scope) error { return s.InSolverTurn(ctx, nothing) }},
	} {
		synctest.Test(t, func(t *testing.T) {
			store := openAt(t, newPath(t))
			hog, neighbour := store.Home(), signUp(store)
			for range c.share {
				defer must(c.gate(store.shares).Enter(t.Context(), hog.household))()
			}
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			if err := errors.Join(c.work(ctx, neighbour), store.Ping(ctx)); err != nil {
				t.Errorf("%s: another household got %v", name, err)
			}
			if err := c.work(ctx, hog); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: got %v, want it to wait", name, err)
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
