package models

import (
	"io"
	"reflect"
	"slices"
	"testing"
	"time"

	"dicepad/models/domain"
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
	store := must(open(t.Context(), path, time.Now, forCommands()))
	defer store.Close()
	other := must(open(t.Context(), path, time.Now, forCommands())) // with no chores, which would settle a rename
	defer other.Close()
	home, elsewhere := store.Home(), other.Home()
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

	// A rename has yet to raise the game's version.
	must(0, elsewhere.commit(func(tx *txn) error {
		return tx.Exec("UPDATE players SET name = 'Annie', unsettled_before = 1").Error
	}))
	wantBoxes(must(home.EnterTurn(id, scratch("fives"))), "ones", "twos", "sixes", "fours", "fives")
}

func TestARememberedGameTakesOnlyTheTurnsThatAStoredOneWould(t *testing.T) {
	store := openAt(t, newPath(t))
	home := store.Home()
	game := must(home.EnterTurn(startGame(home, "Ann").ID, scratch("ones")))
	if _, err := signUp(store).EnterTurn(game.ID, scratch("twos")); domain.CodeOf(err) != scoring.NotFound {
		t.Errorf("another household got %v", err)
	}
	stale := home.Attempting(Attempt{Expects: func(version int) bool { return version < game.Version }})
	if _, err := stale.EnterTurn(game.ID, scratch("twos")); domain.CodeOf(err) != domain.VersionMismatch {
		t.Errorf("an older version got %v", err)
	}
	must(home.EnterTurn(game.ID, TurnEntry{Player: "ANN", Box: "twos", Scratch: true}))
	must(0, store.Home().commit(func(tx *txn) error { return tx.Exec("DELETE FROM games").Error }))
	if _, err := home.EnterTurn(game.ID, scratch("fours")); domain.CodeOf(err) != scoring.NotFound {
		t.Errorf("an erased game got %v", err)
	}
}
