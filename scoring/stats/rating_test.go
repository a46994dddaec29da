package stats

import (
	"math"
	"testing"

	"dicepad/scoring"
)

func gameOf(totals map[string]int) (game Game) {
	for player, total := range totals {
		game.Results = append(game.Results, Result{Player: player, Total: total})
	}
	return game
}

func TestRatings(t *testing.T) {
	games := []Game{
		// Even odds, so half of the 32 points change hands: Ann 1016, Bo 984.
		gameOf(map[string]int{"Ann": 200, "Bo": 100}),
		gameOf(map[string]int{"Di": 300}),
		// A lead of 16 expects 0.52301, and one of 32 expects 0.54592. Each duel is for 16 points.
		gameOf(map[string]int{"Ann": 150, "Bo": 250, "Cy": 150}),
	}
	want := map[string]float64{
		"Ann": 1016 + 16*((0-0.54592)+(0.5-0.52301)),
		"Bo":  984 + 16*((1-0.45408)+(1-0.47699)),
		"Cy":  1000 + 16*((0.5-0.47699)+(0-0.52301)),
		"Di":  1000,
	}
	standings := Standings(games)
	if len(standings) != len(want) {
		t.Fatalf("got %v", standings)
	}
	for _, standing := range standings {
		if got := rate(games).of(standing.Player); math.Abs(got-want[standing.Player]) > 0.001 {
			t.Errorf("%s is rated %v before rounding, want %v", standing.Player, got, want[standing.Player])
		}
		summary := Summarize(scoring.DefaultRules(), games, standing.Player)
		for _, got := range []int{standing.Rating, summary.Rating} {
			if float64(got) != math.Round(want[standing.Player]) {
				t.Errorf("%s is rated %v, want %v", standing.Player, got, want[standing.Player])
			}
		}
	}
}
