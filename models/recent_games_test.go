package models

import (
	"io"
	"reflect"
	"slices"
	"testing"
	"time"

	"dicepad/models/internal/engine"
	"dicepad/scoring"
)

func scratch(box string) TurnEntry { return TurnEntry{Box: box, Scratch: true} }

func boxesOf(game *Game) (boxes []scoring.Box) {
	for _, turn := range game.Turns {
		boxes = append(boxes, turn.Box)
	}
	return boxes
}

func TestARememberedGameNeverOverrulesTheDatabase(t *testing.T) {
	path := newPath(t)
	store := must(open(t.Context(), path, time.Now, upgradingSchema))
	defer store.Close()
	home, elsewhere := store.Home(), openAt(t, path).Home()
	id := startGame(home, "Ann").ID
	wantBoxes := func(game *Game, want ...scoring.Box) {
		t.Helper()
		fresh := must(home.Game(t.Context(), id))
		if !slices.Equal(boxesOf(game), want) || !reflect.DeepEqual(game, fresh) {
			t.Errorf("got %+v, want %v and %+v", game, want, fresh)
		}
	}

	given := must(home.EnterTurn(id, scratch("ones")))
	given.Turns[0].Box, given.Seats[0].Name = "changed by", "its caller"
	if !store.recent.Contains(id) {
		t.Fatal("the game is not remembered")
	}
	wantBoxes(must(home.EnterTurn(id, scratch("twos"))), "ones", "twos")

	// A write fails to commit, and another server's gets the version that it would have had.
	db := store.db
	store.db = failingCommits{db, &engine.Outage{Cause: io.EOF}}
	_, _ = home.UpdateGame(id, GameChange{Name: new("Never stored")})
	store.db = db
	must(elsewhere.RenamePlayer("Ann", "Anna"))
	wantBoxes(must(home.EnterTurn(id, scratch("threes"))), "ones", "twos", "threes")

	// A backup is restored, and another server plays on to the same version.
	must(0, elsewhere.commit(func(tx *txn) error {
		return tx.Exec("UPDATE games SET turns = replace(turns, 'threes', 'sixes')").Error
	}))
	wantBoxes(must(home.EnterTurn(id, scratch("fours"))), "ones", "twos", "sixes", "fours")
}
