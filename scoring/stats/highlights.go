package stats

import (
	"slices"

	"dicepad/scoring/locale"
)

// Highlight is something that a finished game meant to a player.
type Highlight struct {
	// Today record, personal_best, first_win, win_streak or milestone.
	ID     string `json:"id" example:"personal_best"`
	Player string `json:"player" example:"p_a8f4t2y7js1u"`
	// The total. For a streak or a milestone, the count of games.
	Value int `json:"value" example:"312"`
	// The record or the personal best that was beaten.
	Previous *int           `json:"previous" extensions:"x-nullable" example:"298"`
	Message  locale.Message `json:"-"`
}

const (
	// gamesToBeat keeps the first few games from all being records.
	gamesToBeat    = 3
	shortestStreak = 3
)

// Highlights holds a game against those before it. The greatest kinds come first.
func Highlights(games []Game, id string) []Highlight {
	place := slices.IndexFunc(games, func(game Game) bool { return game.ID == id })
	if place < 0 {
		return nil
	}
	standings, record := tableOf(games[:place]), 0
	for _, standing := range standings {
		record = max(record, standing.best)
	}

	var records, bests, firstWins, streaks, milestones []Highlight
	game := games[place]
	for _, result := range game.Results {
		who, name, total := result.Player, result.Name, result.Total
		before, after := *standings.of(who), standings.of(who)
		after.add(game, result)
		if place >= gamesToBeat && total > record && total == game.highest() {
			detail := locale.Say("highlight.record", name, total, record)
			records = append(records, Highlight{"record", who, total, &record, detail})
		} else if before.Games >= gamesToBeat && total > before.best {
			detail := locale.Say("highlight.personal_best", name, total, before.best)
			bests = append(bests, Highlight{"personal_best", who, total, &before.best, detail})
		}
		if after.Wins == 1 && before.Wins == 0 && before.Contested > 0 {
			detail := locale.Say("highlight.first_win", name)
			firstWins = append(firstWins, Highlight{"first_win", who, total, nil, detail})
		}
		if streak := after.streak; streak > before.streak && streak >= shortestStreak {
			detail := locale.Say("highlight.win_streak", name, streak)
			streaks = append(streaks, Highlight{"win_streak", who, streak, nil, detail})
		}
		if count := after.Games; count == 10 || count == 50 || count%100 == 0 {
			detail := locale.Say("highlight.milestone", name, count)
			milestones = append(milestones, Highlight{"milestone", who, count, nil, detail})
		}
	}
	return slices.Concat(records, bests, firstWins, streaks, milestones)
}
