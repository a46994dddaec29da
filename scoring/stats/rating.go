package stats

import (
	"cmp"
	"math"
)

// The constants of the Elo system.
const (
	firstRating = 1000
	mostAtStake = 32  // in one game, however many play
	tenfoldLead = 400 // the lead at which the odds of winning are ten to one
)

// ratings are by player, and are never rounded.
type ratings map[string]float64

func (r ratings) of(player string) float64 {
	if rating, rated := r[player]; rated {
		return rating
	}
	return firstRating
}

func (r ratings) rounded(player string) int { return int(math.Round(r.of(player))) }

func rate(games []Game) ratings {
	r := ratings{}
	for _, game := range games {
		r.add(game)
	}
	return r
}

// add treats a game as a duel between each two of its players, all fought at the ratings from before it.
func (r ratings) add(game Game) {
	if !game.contested() {
		return
	}
	// Ten to the power of a rating's share of tenfoldLead: two strengths are to each other as their odds of winning.
	strengths := make([]float64, len(game.Results))
	for i, result := range game.Results {
		strengths[i] = math.Exp(math.Ln10 * (r.of(result.Player) - firstRating) / tenfoldLead)
	}
	stake := mostAtStake / float64(len(game.Results)-1)
	for i, own := range game.Results {
		surprise := 0.0
		for j, other := range game.Results { // against oneself, the outcome is as expected
			outcome := float64(1+cmp.Compare(own.Total, other.Total)) / 2
			surprise += outcome - strengths[i]/(strengths[i]+strengths[j])
		}
		r[own.Player] = r.of(own.Player) + stake*surprise
	}
}
