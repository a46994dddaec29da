//go:build !race

// The race detector makes a whole solve many times slower. The late games exercise the same code under it.

package advice

import (
	"math"
	"testing"

	"dicepad/scoring"
)

func TestPublishedExpectedTotals(t *testing.T) {
	want := map[string]float64{"yahtzee forced": 254.5877, "yahtzee free": 254.5896, "yahtzee none": 245.8708, "yatzy none": 248.4400}
	bytes := 0
	for _, empty := range everySetting() {
		name, table := empty.Rules().ID+" "+string(empty.Joker()), solved.tableFor(empty)
		if got := table.expectedTotal(empty); math.Abs(got-want[name]) > 0.001 {
			t.Errorf("%s: got %v, want %v", name, got, want[name])
		}
		bytes += 4 * len(table.values)
	}
	if bytes >= 32e6 {
		t.Errorf("the tables take %d bytes", bytes)
	}
}

func TestFourSixesGoInSixesThoughFourOfAKindPaysMore(t *testing.T) {
	card, dice := scoring.DefaultRules().EmptyCard(), scoring.Dice{6, 6, 6, 6, 1}
	for i, choice := range Choices(card, dice) {
		if box := card.Options(dice)[i].Box; choice.Best != (box == "sixes") {
			t.Errorf("%s: got %+v", box, choice)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, empty := range everySetting() {
		b.Run(empty.Rules().ID+"-"+string(empty.Joker()), func(b *testing.B) {
			var solved *table
			for b.Loop() {
				solved = solve(empty, 0)
			}
			b.ReportMetric(4*float64(len(solved.values))/1e6, "table-MB")
		})
	}
}
