// Package stats works figures out from finished games. It is pure.
package stats

import (
	"cmp"
	"slices"

	"dicepad/scoring"
)

// Game is a finished game. Every function here takes games of one rule set, oldest first.
type Game struct {
	ID       string
	PlayedOn string // "" if the day is not known
	Results  []Result
}

// Result is how a player ended a game. A player who left has none.
type Result struct {
	Player string
	Name   string
	Total  int
	Card   *scoring.Card // nil if only the total is known
}

// contested games are the only ones that can be won.
func (g Game) contested() bool { return len(g.Results) > 1 }

func (g Game) highest() int {
	highest := 0
	for _, result := range g.Results {
		highest = max(highest, result.Total)
	}
	return highest
}

func (g Game) resultOf(player string) (Result, bool) {
	for _, result := range g.Results {
		if result.Player == player {
			return result, true
		}
	}
	return Result{}, false
}

func (g Game) wonBy(result Result) bool { return g.contested() && result.Total == g.highest() }

// Mean is an average in the making.
type Mean struct{ sum, count int }

func (m *Mean) add(value int) { m.sum, m.count = m.sum+value, m.count+1 }

func (m *Mean) addIf(happened bool) {
	m.count++
	if happened {
		m.sum++
	}
}

// Value is nil for a mean of nothing.
func (m Mean) Value() *float64 {
	if m.count == 0 {
		return nil
	}
	return new(float64(m.sum) / float64(m.count))
}

// Standing is one player's line in a table.
type Standing struct {
	Player, Name string
	Best         int
	Average      Mean
	WinRate      Mean
	Rating       float64 // Elo, over the games given
}

// Games counts the player's games.
func (s Standing) Games() int { return s.Average.count }

// Contested counts the player's games against at least one other.
func (s Standing) Contested() int { return s.WinRate.count }

// Wins counts first places in contested games, shared ones too.
func (s Standing) Wins() int { return s.WinRate.sum }

func (s *Standing) add(game Game, result Result) {
	s.Player, s.Name = result.Player, result.Name
	s.Best = max(s.Best, result.Total)
	s.Average.add(result.Total)
	if game.contested() {
		s.WinRate.addIf(game.wonBy(result))
	}
}

// Standings ranks everyone who played, by wins and then by average.
func Standings(games []Game) []Standing {
	var standings []Standing
	places := map[string]int{}
	for _, game := range games {
		for _, result := range game.Results {
			place, known := places[result.Player]
			if !known {
				place = len(standings)
				standings = append(standings, Standing{})
				places[result.Player] = place
			}
			standings[place].add(game, result)
		}
	}
	ratings := rate(games)
	for player, place := range places {
		standings[place].Rating = ratings.of(player)
	}
	slices.SortFunc(standings, func(a, b Standing) int {
		byAverage := cmp.Compare(*b.Average.Value(), *a.Average.Value())
		return cmp.Or(b.Wins()-a.Wins(), byAverage, cmp.Compare(a.Name, b.Name))
	})
	return standings
}

// Nights splits games by day, newest first. A game with no date belongs to none.
func Nights(games []Game) [][]Game { return periods(games, len("2006-01-02")) }

// Seasons splits games by year, newest first. A game with no date belongs to none.
func Seasons(games []Game) [][]Game { return periods(games, len("2006")) }

// periods groups the games whose dates agree in their first characters.
func periods(games []Game, characters int) [][]Game {
	period := func(game Game) string { return game.PlayedOn[:min(characters, len(game.PlayedOn))] }
	var groups [][]Game
	for end := len(games); end > 0 && games[end-1].PlayedOn != ""; {
		start := end - 1
		for start > 0 && period(games[start-1]) == period(games[start]) {
			start--
		}
		groups = append(groups, games[start:end])
		end = start
	}
	return groups
}

// streakAfter returns a player's run of wins after a game, and whether the game bears on it at all.
func streakAfter(streak int, game Game, result Result) (int, bool) {
	switch {
	case !game.contested() || game.PlayedOn == "":
		return streak, false
	case game.wonBy(result):
		return streak + 1, true
	default:
		return 0, true
	}
}
