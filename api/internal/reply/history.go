package reply

import (
	"math"
	"strconv"

	"dicepad/api/internal/language"
	"dicepad/models"
	"dicepad/scoring"
	"dicepad/scoring/stats"
)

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
} // @name Standing

// NewStanding describes a line of a leaderboard.
func NewStanding(s stats.Standing) Standing {
	return Standing{
		Player: s.Player, Name: s.Name, Games: s.Games(), Contested: s.Contested(), Wins: s.Wins(),
		WinRate: s.WinRate.Value(), Average: s.Average.Value(), Best: onlyIf(s.Games() > 0, s.Best),
		Rating: int(math.Round(s.Rating)),
	}
}

// Stats is one player's figures.
//
// @Description The figures that need boxes leave out the games of which only the total is known.
type Stats struct {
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

// NewStats describes one player's figures.
func NewStats(rules *scoring.Rules, s stats.Summary) Stats {
	reply := Stats{
		Standing: NewStanding(s.Standing),
		Median:   onlyIf(s.Games() > 0, s.Median), Worst: onlyIf(s.Games() > 0, s.Worst),
		UpperBonusRate: s.UpperBonusRate.Value(), Yahtzees: s.Yahtzees, BoxAverages: map[string]*float64{},
		Cards: s.Cards, WinStreak: s.WinStreak, LongestWinStreak: s.LongestWinStreak,
		HeadToHead: Each(s.HeadToHead, func(r stats.Rivalry) Rivalry { return Rivalry(r) }),
	}
	for place, box := range rules.Boxes {
		reply.BoxAverages[string(box.ID)] = s.BoxAverages[place].Value()
	}
	return reply
}

// Record is the best or worst ever done.
type Record struct {
	// Today highest_total, lowest_total, most_yahtzees (in one game), widest_win, narrowest_win or longest_win_streak.
	ID string `json:"id" example:"highest_total"`
	// It is null while nobody holds the record.
	Value *int `json:"value" extensions:"x-nullable" example:"312"`
	// The first 100, oldest first.
	Holders []Holder `json:"holders"`
	// How many there are in all.
	HolderCount int `json:"holder_count" example:"1"`
} // @name HeldRecord

// Holder is who set a record.
type Holder struct {
	Player string `json:"player" example:"p_a8f4t2y7js1u"`
	Name   string `json:"name" example:"Ann"`
	// For a streak, its last win.
	Game     string  `json:"game" example:"g_7k2m9x4qw8ve"`
	PlayedOn *string `json:"played_on" format:"date" extensions:"x-nullable" example:"2026-12-25"`
} // @name Holder

// maxHolders bounds a reply, since every seat of every game may share one record.
const maxHolders = 100

// NewRecord describes the best or worst ever done.
func NewRecord(r stats.Record) Record {
	holders := Each(r.Holders[:min(len(r.Holders), maxHolders)], func(h stats.Holder) Holder {
		return Holder{h.Player, h.Name, h.Game, orNull(h.PlayedOn)}
	})
	return Record{r.ID, onlyIf(len(holders) > 0, r.Value), holders, len(r.Holders)}
}

// Night is one day's games.
type Night struct {
	PlayedOn  string     `json:"played_on" format:"date" example:"2026-12-25"`
	Games     int        `json:"games" example:"3"`
	Standings []Standing `json:"standings"`
} // @name Night

// NewNight describes one day's games.
func NewNight(games []stats.Game) Night {
	return Night{games[0].PlayedOn, len(games), Each(stats.Standings(games), NewStanding)}
}

// Season is one year's games.
type Season struct {
	Year      int        `json:"year" example:"2026"`
	Games     int        `json:"games" example:"48"`
	Standings []Standing `json:"standings"`
} // @name Season

// NewSeason describes one year's games.
func NewSeason(games []stats.Game) Season {
	year, _ := strconv.Atoi(games[0].PlayedOn[:len("2006")]) // a stored day is always a date
	return Season{year, len(games), Each(stats.Standings(games), NewStanding)}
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

// NewScore describes how one player did in one game.
func NewScore(s stats.Score) Score {
	return Score{s.Game, orNull(s.PlayedOn), s.Total, s.Rank, s.Players, int(math.Round(s.Rating))}
}

// PlayedRules is a rule set that has finished games.
type PlayedRules struct {
	Rules string `json:"rules" example:"yahtzee"`
	Name  string `json:"name" example:"Yahtzee"`
	Games int    `json:"games" example:"48"`
} // @name PlayedRules

// NewPlayedRules describes a rule set that has finished games.
func NewPlayedRules(played models.PlayedRules) PlayedRules {
	return PlayedRules{played.Rules.ID, played.Rules.Name, played.Games}
}

// Tag gathers the games of a tournament or a holiday.
type Tag struct {
	// As its first game spells it.
	Tag string `json:"tag" example:"Easter cup"`
	// Those that are not deleted.
	Games   int     `json:"games" example:"6"`
	FirstOn *string `json:"first_on" format:"date" extensions:"x-nullable" example:"2026-04-03"`
	LastOn  *string `json:"last_on" format:"date" extensions:"x-nullable" example:"2026-04-06"`
} // @name Tag

// NewTag describes a tag.
func NewTag(tag models.Tag) Tag {
	return Tag{tag.Tag, tag.Games, orNull(string(tag.FirstOn)), orNull(string(tag.LastOn))}
}

// Highlight is something that a finished game meant to a player.
type Highlight struct {
	// Today record, personal_best, first_win, win_streak or milestone.
	ID     string `json:"id" example:"personal_best"`
	Player string `json:"player" example:"p_a8f4t2y7js1u"`
	// The total. For a streak or a milestone, the count of games.
	Value int `json:"value" example:"312"`
	// The record or the personal best that was beaten.
	Previous *int   `json:"previous" extensions:"x-nullable" example:"298"`
	Detail   string `json:"detail" example:"Ann has a new personal best: 312. It was 298."`
} // @name Highlight

// NewHighlight describes what a game meant to a player.
func NewHighlight(h stats.Highlight, in *language.Language) Highlight {
	return Highlight{h.ID, h.Player, h.Value, h.Previous, in.Say(h.Detail)}
}
