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
	"dicepad/scoring/problem"
)

func boxesOf(game *domain.Game) (boxes []scoring.Box) {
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
	wantBoxes := func(game *domain.Game, want ...scoring.Box) {
		t.Helper()
		fresh := must(home.Game(t.Context(), id))
		if !slices.Equal(boxesOf(game), want) || !reflect.DeepEqual(game, fresh) {
			t.Errorf("got %+v, want %v and %+v", game, want, fresh)
		}
	}

	first := must(home.EnterTurn(id, scratch("ones"))).Game
	defer func() {
		if len(first.Turns) != 1 || first.Seats[0].Card.Filled() != 1 || first.Seats[0].Name != "Ann" {
			t.Errorf("later writes changed an earlier one's answer: %+v", first)
		}
	}()
	if !store.remembered.Contains(id) {
		t.Fatal("the game is not remembered")
	}
	wantBoxes(must(home.EnterTurn(id, scratch("twos"))).Game, "ones", "twos")

	// A write fails to commit, and another server's gets the version that it would have had.
	db := store.db
	store.db = failingCommits{db, engine.Outage(io.EOF)}
	_, _ = home.UpdateGame(id, GameChange{Name: new("Never stored")})
	store.db = db
	must(elsewhere.UpdatePlayer("Ann", PlayerChange{Name: new("Anna")}))
	wantBoxes(must(home.EnterTurn(id, scratch("threes"))).Game, "ones", "twos", "threes")

	// A backup is restored, and another server plays on to the same version.
	must(0, elsewhere.commit(func(tx *txn) error {
		return tx.Exec("UPDATE games SET turns = replace(turns, 'threes', 'sixes')").Error
	}))
	wantBoxes(must(home.EnterTurn(id, scratch("fours"))).Game, "ones", "twos", "sixes", "fours")

	// A rename has yet to raise the game's version.
	must(0, elsewhere.commit(func(tx *txn) error {
		return tx.Exec("UPDATE players SET name = 'Annie', unsettled_before = 1").Error
	}))
	wantBoxes(must(home.EnterTurn(id, scratch("fives"))).Game, "ones", "twos", "sixes", "fours", "fives")
}

func TestATurnNeedsItsHouseholdItsVersionAndItsGame(t *testing.T) {
	store := openAt(t, newPath(t))
	home := store.Home()
	game := must(home.EnterTurn(startGame(home, "Ann").ID, scratch("ones"))).Game
	if _, err := signUp(store).EnterTurn(game.ID, scratch("twos")); problem.CodeOf(err) != problem.NotFound {
		t.Errorf("another household got %v", err)
	}
	stale := home.Attempting(Attempt{Expects: func(version int) bool { return version < game.Version }})
	if _, err := stale.EnterTurn(game.ID, scratch("twos")); problem.CodeOf(err) != problem.VersionMismatch {
		t.Errorf("an older version got %v", err)
	}
	must(home.EnterTurn(game.ID, TurnEntry{Player: "ANN", Box: "twos", Scratch: true}))
	must(0, store.Home().commit(func(tx *txn) error { return tx.Exec("DELETE FROM games").Error }))
	if _, err := home.EnterTurn(game.ID, scratch("fours")); problem.CodeOf(err) != problem.NotFound {
		t.Errorf("an erased game got %v", err)
	}
}
