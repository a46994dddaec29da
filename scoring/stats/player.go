package stats

import (
	"cmp"
	"maps"
	"slices"

	"dicepad/scoring"
)

// Summary is one player's figures.
type Summary struct {
	Standing
	Median           float64
	Worst            int
	WinStreak        int
	LongestWinStreak int
	HeadToHead       []Rivalry // whoever was met most comes first

	// These count only the games whose boxes are known.
	Cards          int
	UpperBonusRate Mean // of columns, under rules that have the bonus
	Yahtzees       int
	BoxAverages    []Mean // in card order
}

// Rivalry counts the games in which a player's total was above, below and equal to another's.
type Rivalry struct {
	Player, Name       string
	Wins, Losses, Ties int
}

func (r Rivalry) games() int { return r.Wins + r.Losses + r.Ties }

// Summarize works one player's figures out.
func Summarize(rules *scoring.Rules, games []Game, player string) Summary {
	s := Summary{BoxAverages: make([]Mean, len(rules.Boxes))}
	s.Rating = rate(games).of(player)
	var totals []int
	rivals := map[string]Rivalry{}
	for _, game := range games {
		result, played := game.resultOf(player)
		if !played {
			continue
		}
		s.add(game, result)
		totals = append(totals, result.Total)
		s.WinStreak, _ = streakAfter(s.WinStreak, game, result)
		s.LongestWinStreak = max(s.LongestWinStreak, s.WinStreak)
		if result.Card != nil {
			s.addCard(*result.Card)
		}
		for _, other := range game.Results {
			if other.Player != player {
				rivals[other.Player] = rivals[other.Player].after(result, other)
			}
		}
	}

	if len(totals) > 0 {
		slices.Sort(totals)
		s.Worst = totals[0]
		s.Median = float64(totals[(len(totals)-1)/2]+totals[len(totals)/2]) / 2
	}
	s.HeadToHead = slices.SortedFunc(maps.Values(rivals), func(a, b Rivalry) int {
		return cmp.Or(b.games()-a.games(), cmp.Compare(a.Name, b.Name))
	})
	return s
}

func (s *Summary) addCard(card scoring.Card) {
	if rules := card.Rules(); rules.UpperBonus > 0 {
		for column := range rules.Columns {
			s.UpperBonusRate.addIf(card.Column(column).UpperNeeded == 0)
		}
	}
	s.Cards++
	s.Yahtzees += card.Yahtzees()
	for place := range s.BoxAverages {
		points, _ := card.At(place)
		s.BoxAverages[place].add(points)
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
	Game, PlayedOn string
	Total          int
	Rank           int     // equal totals share one
	Players        int     // those ranked
	Rating         float64 // after the game
}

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
		score := Score{Game: game.ID, PlayedOn: game.PlayedOn, Total: own.Total, Rank: 1, Players: len(game.Results)}
		score.Rating = r.of(player)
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
