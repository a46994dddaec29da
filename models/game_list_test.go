package models

import (
	"slices"
	"testing"
)

func TestASearchFindsEachGameOnceAcrossItsSteps(t *testing.T) {
	home := openAt(t, newPath(t)).Home()
	var want []string
	must(0, home.locked().commit(func(tx *txn) error {
		for n := range 2*gamesSearchedPerStep + 10 {
			game := &storedGame{}
			must(0, tx.setUp(game, setupFor("Ann")))
			// Some at each edge of a step, and a run that is longer than one reads.
			found := (n-8)%gamesSearchedPerStep < 4 && n >= 8 || n > 100 && n < 110+gamesReadPerStep
			if found {
				game.Name = "found"
			}
			if must(0, tx.insertGame(game)); found {
				want = slices.Insert(want, 0, game.ID)
			}
		}
		return nil
	}))
	for _, limit := range []int{1, 2, 4, len(want) - 1, len(want), 200} {
		var got []string
		for after, more := (Place{}), true; more; more = after != (Place{}) {
			page, err := home.Games(t.Context(), GameFilter{Search: "found"}, after, PageSize{Games: limit})
			games, end := page.Games, page.End
			if wanted := min(limit, len(want)-len(got)); err != nil || len(games) != wanted || wanted == 0 {
				t.Fatalf("a page of %d has %d games, want %d: %v", limit, len(games), wanted, err)
			}
			for _, game := range games {
				got = append(got, game.ID)
			}
			after = end
		}
		if !slices.Equal(got, want) {
			t.Errorf("pages of %d have %v, want %v", limit, got, want)
		}
	}
}
