//go:build !race

// The race detector makes a whole solve many times slower. The late games exercise the same code under it.

package advice

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"dicepad/scoring"
)

func TestPublishedExpectedTotals(t *testing.T) {
	for name, want := range map[string]float64{
		"yahtzee forced": 254.5877, "yahtzee free": 254.5896, "yahtzee none": 245.8708, "yatzy none": 248.4400,
		"kniffel best_value": 250.7651, "kniffel bonus_only": 249.5569,
	} {
		id, joker, _ := strings.Cut(name, " ")
		empty := scoring.NewCard(must(scoring.ParseRules(id)), scoring.Joker(joker))
		if got := must(solved().tableFor(t.Context(), empty)).expectedTotal(empty); math.Abs(got-want) > 0.001 {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// Each of six boxes that any roll fills adds exactly its points, unless a sum overflows or is rounded too coarsely.
func TestTotalsFarPast4095(t *testing.T) {
	expected := func(fixedBoxes int) float64 {
		d := dearest(fixedBoxes+1, 0).Definition()
		d.Lower, d.Jokers, d.YahtzeeBonus, d.Order = d.Lower[1:], nil, nil, scoring.TopDown
		empty := house(d).EmptyCard()
		return must(solved().tableFor(t.Context(), empty)).expectedTotal(empty)
	}
	if gain := expected(6) - expected(0); math.Abs(gain-60_000) > 0.001 {
		t.Errorf("six boxes of 1,000, times 10, add %v", gain)
	}
}

func TestFourSixesGoInSixesThoughFourOfAKindPaysMore(t *testing.T) {
	card, dice := scoring.DefaultRules().EmptyCard(), scoring.Dice{6, 6, 6, 6, 1}
	for i, choice := range must(For(t.Context(), card.Rules(), card.Joker())).Choices(card, dice) {
		if box := card.OptionsFor(dice)[i].Box; choice.Best != (box == "sixes") {
			t.Errorf("%s: got %+v", box, choice)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, empty := range everySetting(append(scoring.RuleSets(), dearest(9, 52), dearest(9, 126))...) {
		b.Run(fmt.Sprint(empty.Rules().ID, "-", empty.Joker(), "-", empty.Rules().UpperThreshold), func(b *testing.B) {
			b.ReportAllocs()
			var solved *table
			for b.Loop() {
				solved = solve(empty, 0, runtime.GOMAXPROCS(0))
			}
			b.ReportMetric(float64(solved.bytes())/1e6, "table-MB")
		})
	}
}
