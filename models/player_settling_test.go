package models

import (
	"testing"
	"testing/synctest"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/stats"
)

func TestAMergeThatIsCutShortCountsWholeAndIsFinishedByTheNextStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path, ctx := newPath(t), t.Context()
		store := must(open(ctx, path, time.Now, upgradingSchema))
		home, yahtzee := store.Home(), Filter{Rules: scoring.DefaultRules()}
		oldest := must(home.EnterTurn(startGame(home, "Annie").ID, scratch("ones")))
		seat := must(scoring.TotalSeat(yahtzee.Rules, 200))
		seat.Name = "Annie"
		for range 2 * rowsPerBatch {
			must(home.CreatePastGame(PastGame{Rules: yahtzee.Rules, Seats: []scoring.Seat{seat}}))
		}
		ann := must(home.CreatePlayer("Ann"))
		must(0, home.commit(func(tx *txn) error { // the first commit of MergePlayer
			annie := must(tx.findPlayer("Annie"))
			annie.MergedInto = ann.ID
			must(0, tx.Save(&annie).Error)
			return tx.unsettle(annie)
		}))

		wantAllAnns := func(home Scope, version int) {
			t.Helper()
			game, table := must(home.Game(ctx, oldest.ID)), stats.Standings(must(home.Results(ctx, yahtzee)))
			listed, _, err := home.Games(ctx, GameFilter{Player: "Ann"}, Place{}, 300)
			if game.Turns[0].Player != ann.ID || game.Seats[0].Name != "Ann" || game.Version != version {
				t.Errorf("the oldest game is %+v", game)
			}
			if len(table) != 1 || table[0].Games() != 2*rowsPerBatch || len(listed) != 1+2*rowsPerBatch {
				t.Errorf("the standings are %+v, and she has %d games: %v", table, len(listed), err)
			}
			if _, err := home.Join(oldest.ID, "Ann"); domain.CodeOf(err) != scoring.Conflict {
				t.Errorf("her second seat got %v", err)
			}
		}
		wantAllAnns(home, oldest.Version)
		must(0, store.Close())
		home = openAt(t, path).Home()
		synctest.Wait()
		wantAllAnns(home, oldest.Version+1)
	})
}
