package api

import (
	"dicepad/scoring"
	"dicepad/scoring/stats"
)

// @Description A player's line in a table. A mean of nothing is null.
type standingReply struct {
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
} // @name Standing

type standingList list[standingReply] // @name StandingList

func newStandingReply(s stats.Standing) standingReply {
	return standingReply{
		Player: s.Player, Name: s.Name, Games: s.Games(), Contested: s.Contested(), Wins: s.Wins(),
		WinRate: s.WinRate.Value(), Average: s.Average.Value(), Best: onlyIf(s.Games() > 0, s.Best),
	}
}

// @Description The figures that need boxes leave out the games of which only the total is known.
type statsReply struct {
	standingReply
	Median         *float64 `json:"median" extensions:"x-nullable" example:"228"`
	Worst          *int     `json:"worst" extensions:"x-nullable" example:"164"`
	UpperBonusRate *float64 `json:"upper_bonus_rate" extensions:"x-nullable" example:"0.5"`
	// Each 50 in the box, and each bonus of 100.
	Yahtzees    int                 `json:"yahtzees" example:"5"`
	BoxAverages map[string]*float64 `json:"box_averages" example:"chance:22.5"`
	// The run of wins up to the latest contested game.
	WinStreak        int            `json:"win_streak" example:"1"`
	LongestWinStreak int            `json:"longest_win_streak" example:"3"`
	HeadToHead       []rivalryReply `json:"head_to_head"`
} // @name Stats

// @Description How often a player's total was above, below and equal to this one's.
type rivalryReply struct {
	Player string `json:"player" example:"p_b3n6c1z5hd0r"`
	Name   string `json:"name" example:"Bo"`
	Wins   int    `json:"wins" example:"4"`
	Losses int    `json:"losses" example:"5"`
	Ties   int    `json:"ties" example:"1"`
} // @name Rivalry

func newStatsReply(rules *scoring.Rules, s stats.Summary) statsReply {
	reply := statsReply{
		standingReply: newStandingReply(s.Standing),
		Median:        onlyIf(s.Games() > 0, s.Median), Worst: onlyIf(s.Games() > 0, s.Worst),
		UpperBonusRate: s.UpperBonusRate.Value(), Yahtzees: s.Yahtzees, BoxAverages: map[string]*float64{},
		WinStreak: s.WinStreak, LongestWinStreak: s.LongestWinStreak,
		HeadToHead: each(s.HeadToHead, func(r stats.Rivalry) rivalryReply { return rivalryReply(r) }),
	}
	for place, box := range rules.Boxes {
		reply.BoxAverages[string(box.ID)] = s.BoxAverages[place].Value()
	}
	return reply
}

type recordReply struct {
	// Today highest_total, lowest_total, most_yahtzees (in one game), widest_win, narrowest_win or longest_win_streak.
	ID string `json:"id" example:"highest_total"`
	// It is null while nobody holds the record.
	Value   *int          `json:"value" extensions:"x-nullable" example:"312"`
	Holders []holderReply `json:"holders"`
} // @name HeldRecord

type holderReply struct {
	Player string `json:"player" example:"p_a8f4t2y7js1u"`
	Name   string `json:"name" example:"Ann"`
	// For a streak, its last win.
	Game     string  `json:"game" example:"g_7k2m9x4qw8ve"`
	PlayedOn *string `json:"played_on" format:"date" extensions:"x-nullable" example:"2026-12-25"`
} // @name Holder

type recordList list[recordReply] // @name HeldRecordList

func newRecordReply(r stats.Record) recordReply {
	return recordReply{r.ID, onlyIf(len(r.Holders) > 0, r.Value), each(r.Holders, func(h stats.Holder) holderReply {
		return holderReply{h.Player, h.Name, h.Game, orNull(h.PlayedOn)}
	})}
}

type nightReply struct {
	PlayedOn  string          `json:"played_on" format:"date" example:"2026-12-25"`
	Games     int             `json:"games" example:"3"`
	Standings []standingReply `json:"standings"`
} // @name Night

type nightList list[nightReply] // @name NightList

func newNightReply(games []stats.Game) nightReply {
	return nightReply{games[0].PlayedOn, len(games), each(stats.Standings(games), newStandingReply)}
}
