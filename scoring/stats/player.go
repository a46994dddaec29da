package stats

import (
	"cmp"
	"maps"
	"slices"

	"dicepad/scoring"
)

// Summary is one player's figures.
//
// @Description The figures that need boxes leave out the games of which only the total is known.
type Summary struct {
	Standing
	Median *float64 `json:"median" extensions:"x-nullable" example:"228"`
	Worst  *int     `json:"worst" extensions:"x-nullable" example:"164"`
	// How many of the games have boxes, and so count for the next three figures.
	Cards int `json:"cards" example:"9"`
	// Of columns. It is null under rules that have no such bonus.
	UpperBonusRate *float64 `json:"upper_bonus_rate" extensions:"x-nullable" example:"0.5"`
	// Each Yahtzee box that holds more than 0, and each Yahtzee bonus.
	Yahtzees    int                 `json:"yahtzees" example:"5"`
	BoxAverages map[string]*float64 `json:"box_averages" example:"chance:22.5"`
	// The run of wins up to the latest contested game.
	WinStreak        int       `json:"win_streak" example:"1"`
	LongestWinStreak int       `json:"longest_win_streak" example:"3"`
	HeadToHead       []Rivalry `json:"head_to_head"`
} // @name Stats

// Rivalry is how two players compare.
//
// @Description How often a player's total was above, below and equal to this one's.
type Rivalry struct {
	Player string `json:"player" example:"p_b3n6c1z5hd0r"`
	Name   string `json:"name" example:"Bo"`
	Wins   int    `json:"wins" example:"4"`
	Losses int    `json:"losses" example:"5"`
	Ties   int    `json:"ties" example:"1"`
} // @name Rivalry

func (r Rivalry) games() int { return r.Wins + r.Losses + r.Ties }

// Summarize works one player's figures out.
func Summarize(rules *scoring.Rules, games []Game, player string) Summary {
	var s Summary
	var totals []int
	var cards []*scoring.Card
	rivals := map[string]Rivalry{}
	for _, game := range games {
		result, played := game.resultOf(player)
		if !played {
			continue
		}
		s.add(game, result)
		totals = append(totals, result.Total)
		s.WinStreak, s.LongestWinStreak = s.streak, max(s.LongestWinStreak, s.streak)
		if result.Card != nil {
			cards = append(cards, result.Card)
		}
		for _, other := range game.Results {
			if other.Player != player {
				rivals[other.Player] = rivals[other.Player].after(result, other)
			}
		}
	}

	s.complete(rate(games))
	s.addCards(rules, cards)
	if len(totals) > 0 {
		slices.Sort(totals)
		s.Worst, s.Median = &totals[0], mean(totals[(len(totals)-1)/2]+totals[len(totals)/2], 2)
	}
	s.HeadToHead = slices.SortedFunc(maps.Values(rivals), func(a, b Rivalry) int { // whoever was met most comes first
		return cmp.Or(b.games()-a.games(), cmp.Compare(a.Name, b.Name))
	})
	return s
}

func (s *Summary) addCards(rules *scoring.Rules, cards []*scoring.Card) {
	bonuses, sums := 0, make([]int, len(rules.Boxes))
	for _, card := range cards {
		s.Yahtzees += card.Yahtzees()
		for column := range rules.Columns {
			if card.Column(column).UpperNeeded == 0 {
				bonuses++
			}
		}
		for place := range sums {
			points, _ := card.At(place)
			sums[place] += points
		}
	}
	s.Cards, s.BoxAverages = len(cards), map[string]*float64{}
	for place, box := range rules.Boxes {
		s.BoxAverages[string(box.ID)] = mean(sums[place], s.Cards)
	}
	if rules.UpperBonus > 0 {
		s.UpperBonusRate = mean(bonuses, s.Cards*len(rules.Columns))
	}
}

func (r Rivalry) after(own, other Result) Rivalry {
	r.Player, r.Name = other.Player, other.Name
	switch {
	case own.Total > other.Total:
		r.Wins++
	case own.Total < other.Total:
		r.Losses++
	default:
		r.Ties++
	}
	return r
}

// Score is how one player did in one game.
type Score struct {
	Game     string  `json:"game" example:"g_7k2m9x4qw8ve"`
	PlayedOn *string `json:"played_on" format:"date" extensions:"x-nullable" example:"2026-12-25"`
	Total    int     `json:"total" example:"241"`
	Rank     int     `json:"rank" example:"1"`
	// How many were ranked.
	Players int `json:"players" example:"4"`
	// After this game.
	Rating int `json:"rating" example:"1016"`
} // @name Score

// Scores lists a player's results, newest first.
func Scores(games []Game, player string) []Score {
	var scores []Score
	r := ratings{}
	for _, game := range games {
		r.add(game)
		own, played := game.resultOf(player)
		if !played {
			continue
		}
		score := Score{Game: game.ID, PlayedOn: game.day(), Total: own.Total, Rank: 1, Players: len(game.Results)}
		score.Rating = r.rounded(player)
		for _, other := range game.Results {
			if other.Total > own.Total {
				score.Rank++
			}
		}
		scores = append(scores, score)
	}
	slices.Reverse(scores)
	return scores
}
