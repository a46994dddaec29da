package models

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"gorm.io/gorm"

	"dicepad/models/internal/engine"
	"dicepad/scoring"
	"dicepad/scoring/problem"
	"dicepad/scoring/stats"
)

func TestAMergeThatIsCutShortCountsWholeAndIsFinishedByTheNextStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path, ctx := newPath(t), t.Context()
		store := must(open(ctx, path, time.Now, forCommands()))
		home, yahtzee := store.Home(), Filter{Rules: scoring.DefaultRules()}
		oldest := must(home.EnterTurn(startGame(home, "Annie").ID, scratch("ones"))).Game
		seat := must(scoring.TotalSeat(yahtzee.Rules, 200))
		seat.Name = "Annie"
		for range 2 * rowsPerBatch {
			must(home.CreatePastGame(PastGame{Rules: yahtzee.Rules, Seats: []scoring.Seat{seat}}))
		}
		ann := must(home.CreatePlayer("Anne"))
		must(0, home.commit(func(tx *txn) error { // the first commit of MergePlayer
			annie := must(tx.findPlayer("Annie"))
			annie.MergedInto = ann.ID
			must(0, tx.Save(&annie).Error)
			tx.unsettle(annie)
			return nil
		}))

		wantAllAnns := func(home Scope, version int) {
			t.Helper()
			game, table := must(home.Game(ctx, oldest.ID)), stats.Standings(must(home.Results(ctx, yahtzee)))
			listed, err := home.Games(ctx, GameFilter{Filter: Filter{With: []string{"Anne"}}, Search: "anne"}, Place{},
				PageSize{Games: 300})
			if game.Turns[0].Player != ann.ID || game.Seats[0].Name != "Anne" || game.Version != version {
				t.Errorf("the oldest game is %+v", game)
			}
			if len(table) != 1 || table[0].Games != 2*rowsPerBatch || len(listed.Games) != 1+2*rowsPerBatch {
				t.Errorf("the standings are %+v, and she has %d games: %v", table, len(listed.Games), err)
			}
			if _, err := home.Join(oldest.ID, "Anne"); problem.CodeOf(err) != problem.Conflict {
				t.Errorf("her second seat got %v", err)
			}
		}
		wantAllAnns(home, oldest.Version)
		oldest = must(home.EnterTurn(oldest.ID, TurnEntry{Player: ann.ID, Box: "twos", Scratch: true})).Game
		must(0, store.Close())
		home = openAt(t, path).Home()
		synctest.Wait()
		wantAllAnns(home, oldest.Version+1)
	})
}

func TestASeatIsFoundThoughItsPlayerWasMergedAfterTheGameWasRead(t *testing.T) {
	home := openAt(t, newPath(t)).Home()
	game := startGame(home, "Bo", "Annie")
	startGame(home, "Ann", "Cy")
	asRead := must(write(home, func(tx *txn) (*storedGame, error) { return tx.liveGame(game.ID) }))
	must(home.MergePlayer("Annie", "Ann"))
	must(0, home.commit(func(tx *txn) error {
		for _, name := range []string{"annie", "Ann"} {
			if seat, err := tx.findSeat(asRead, name); seat != 1 || err != nil {
				t.Errorf("%s has seat %d: %v", name, seat, err)
			}
		}
		if _, err := tx.findSeat(asRead, "Cy"); problem.CodeOf(err) != problem.UnknownPlayer {
			t.Errorf("Cy got %v", err)
		}
		return nil
	}))
}

// interruptedReads runs on the real engine, and does something else after the first read.
type interruptedReads struct {
	engine.Engine
	interruption func()
}

func (e *interruptedReads) Read(ctx context.Context, query func(*gorm.DB) error) error {
	defer e.interruption()
	e.interruption = func() {}
	return e.Engine.Read(ctx, query)
}

func TestAPlayersFiguresFollowAMergeThatComesWhileTheyAreRead(t *testing.T) {
	for _, asked := range []string{"Annie", "Ann"} {
		store := visitAt(t, newPath(t))
		home := store.Home()
		game := startGame(home, "Annie")
		for _, box := range game.Rules.Boxes {
			must(home.EnterTurn(game.ID, TurnEntry{Box: string(box.ID), Dice: []int{1, 2, 3, 4, 6}}))
		}
		must(home.CreatePlayer("Ann"))
		store.db = &interruptedReads{store.db, func() { must(home.MergePlayer("Annie", "Ann")) }}
		summary := must(home.Summary(t.Context(), asked, Filter{Rules: game.Rules}))
		if summary.Name != "Ann" || summary.Games != 1 || summary.BoxAverages["ones"] == nil {
			t.Errorf("%s's figures are %+v", asked, summary)
		}
	}
}
