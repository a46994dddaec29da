package reply

import (
	"strconv"

	"dicepad/models"
	"dicepad/scoring/stats"
)

// Night is one day's games.
type Night struct {
	PlayedOn  string           `json:"played_on" format:"date" example:"2026-12-25"`
	Games     int              `json:"games" example:"3"`
	Standings []stats.Standing `json:"standings"`
} // @name Night

// NewNight describes one day's games.
func NewNight(games []stats.Game) Night {
	return Night{games[0].PlayedOn, len(games), stats.Standings(games)}
}

// Season is one year's games.
type Season struct {
	Year      int              `json:"year" example:"2026"`
	Games     int              `json:"games" example:"48"`
	Standings []stats.Standing `json:"standings"`
} // @name Season

// NewSeason describes one year's games.
func NewSeason(games []stats.Game) Season {
	year, _ := strconv.Atoi(games[0].PlayedOn[:len("2006")]) // a stored day is always a date
	return Season{year, len(games), stats.Standings(games)}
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

// Highlight is something that a finished game meant to a player, with its words.
type Highlight struct {
	stats.Highlight
	Detail string `json:"detail" example:"Ann has a new personal best: 312. It was 298."`
} // @name Highlight
