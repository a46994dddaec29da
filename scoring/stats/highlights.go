package stats

import (
	"slices"

	"dicepad/scoring/locale"
)

// Highlight is something that a game meant to a player.
type Highlight struct {
	ID     string
	Player string
	Value  int
	// Previous is the total that was beaten, or nil.
	Previous *int
	Detail   locale.Message
}

const (
	// gamesToBeat keeps the first few games from all being records.
	gamesToBeat    = 3
	shortestStreak = 3
)

// career is what a player did before some game.
type career struct {
	Standing
	streak int
}

// Highlights holds a game against those before it. The greatest kinds come first.
func Highlights(games []Game, id string) []Highlight {
	place := slices.IndexFunc(games, func(game Game) bool { return game.ID == id })
	if place < 0 {
		return nil
	}
	careers, record := map[string]career{}, 0
	for _, game := range games[:place] {
		for _, result := range game.Results {
			c := careers[result.Player]
			c.add(game, result)
			c.streak, _ = streakAfter(c.streak, game, result)
			careers[result.Player], record = c, max(record, result.Total)
		}
	}

	var records, bests, firstWins, streaks, milestones []Highlight
	game := games[place]
	for _, result := range game.Results {
		before, who, name, total := careers[result.Player], result.Player, result.Name, result.Total
		if place >= gamesToBeat && total > record && total == game.highest() {
			detail := locale.Say("highlight.record", name, total, record)
			records = append(records, Highlight{"record", who, total, &record, detail})
		} else if before.Games() >= gamesToBeat && total > before.Best {
			detail := locale.Say("highlight.personal_best", name, total, before.Best)
			bests = append(bests, Highlight{"personal_best", who, total, &before.Best, detail})
		}
		if game.wonBy(result) && before.Wins() == 0 && before.Contested() > 0 {
			detail := locale.Say("highlight.first_win", name)
			firstWins = append(firstWins, Highlight{"first_win", who, total, nil, detail})
		}
		if streak, counts := streakAfter(before.streak, game, result); counts && streak >= shortestStreak {
			detail := locale.Say("highlight.win_streak", name, streak)
			streaks = append(streaks, Highlight{"win_streak", who, streak, nil, detail})
		}
		if count := before.Games() + 1; count == 10 || count == 50 || count%100 == 0 {
			detail := locale.Say("highlight.milestone", name, count)
			milestones = append(milestones, Highlight{"milestone", who, count, nil, detail})
		}
	}
	return slices.Concat(records, bests, firstWins, streaks, milestones)
}
