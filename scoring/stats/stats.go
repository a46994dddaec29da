// Package stats works figures out from finished games. It is pure.
// The API answers with its types as they are, so their tags and comments become schemas of the OpenAPI document.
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

// bearsOnStreaks is false for a game that cannot be won, or has no place in time.
func (g Game) bearsOnStreaks() bool { return g.contested() && g.PlayedOn != "" }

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

// day is nil if it is not known.
func (g Game) day() *string {
	if g.PlayedOn == "" {
		return nil
	}
	return new(g.PlayedOn)
}

// mean is nil for a mean of nothing.
func mean(sum, count int) *float64 {
	if count == 0 {
		return nil
	}
	return new(float64(sum) / float64(count))
}

// Standing is a line of a leaderboard.
//
// @Description A player's line in a table. A mean of nothing is null.
type Standing struct {
	Player string `json:"player" example:"p_a8f4t2y7js1u"`
	Name   string `json:"name" example:"Ann"`
	Games  int    `json:"games" example:"12"`
	// The games with two or more ranked players. Only those can be won.
	Contested int `json:"contested" example:"10"`
	// A shared first place is a win for each.
	Wins    int      `json:"wins" example:"4"`
	WinRate *float64 `json:"win_rate" extensions:"x-nullable" example:"0.4"`
	Average *float64 `json:"average" extensions:"x-nullable" example:"231.5"`
	Best    *int     `json:"best" extensions:"x-nullable" example:"312"`
	// Elo over the games that this figure counts. Everyone starts at 1,000.
	Rating int `json:"rating" example:"1016"`

	sum, best, streak int
} // @name Standing

func (s *Standing) add(game Game, result Result) {
	s.Player, s.Name = result.Player, result.Name
	s.Games++
	s.sum, s.best = s.sum+result.Total, max(s.best, result.Total)
	if game.contested() {
		s.Contested++
	}
	won := game.wonBy(result)
	if won {
		s.Wins++
	}
	if game.bearsOnStreaks() {
		if s.streak++; !won {
			s.streak = 0
		}
	}
}

// complete fills in what add leaves out.
func (s *Standing) complete(r ratings) {
	s.WinRate, s.Average, s.Rating = mean(s.Wins, s.Contested), mean(s.sum, s.Games), r.rounded(s.Player)
	if s.Games > 0 {
		s.Best = new(s.best)
	}
}

// table has the standings so far, by player.
type table map[string]*Standing

func (t table) of(player string) *Standing {
	standing := t[player]
	if standing == nil {
		standing = new(Standing)
		t[player] = standing
	}
	return standing
}

func tableOf(games []Game) table {
	t := table{}
	for _, game := range games {
		for _, result := range game.Results {
			t.of(result.Player).add(game, result)
		}
	}
	return t
}

// Standings ranks everyone who played, by wins and then by average.
func Standings(games []Game) (standings []Standing) {
	ratings := rate(games)
	for _, standing := range tableOf(games) {
		standing.complete(ratings)
		standings = append(standings, *standing)
	}
	slices.SortFunc(standings, func(a, b Standing) int {
		return cmp.Or(b.Wins-a.Wins, cmp.Compare(*b.Average, *a.Average), cmp.Compare(a.Name, b.Name))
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
