package stats

// Record is the best, or worst, that was ever done. Nobody may hold it yet.
type Record struct {
	ID      string
	Value   int
	Holders []Holder // oldest first

	lowest bool
}

// Holder is who set or equalled a record, and in which game. For a streak that is its last win.
type Holder struct {
	Player, Name   string
	Game, PlayedOn string
}

func (r *Record) challenge(value int, game Game, result Result) {
	beats := value > r.Value
	if r.lowest {
		beats = value < r.Value
	}
	if len(r.Holders) == 0 || beats {
		r.Value, r.Holders = value, r.Holders[:0]
	}
	if value == r.Value {
		r.Holders = append(r.Holders, Holder{result.Player, result.Name, game.ID, game.PlayedOn})
	}
}

// Records finds every record.
func Records(games []Game) []Record {
	highest, lowest := Record{ID: "highest_total"}, Record{ID: "lowest_total", lowest: true}
	widest, narrowest := Record{ID: "widest_win"}, Record{ID: "narrowest_win", lowest: true}
	yahtzees, longest := Record{ID: "most_yahtzees"}, Record{ID: "longest_win_streak"}
	streaks := map[string]int{}
	for _, game := range games {
		for _, result := range game.Results {
			highest.challenge(result.Total, game, result)
			lowest.challenge(result.Total, game, result)
			if result.Card != nil && result.Card.Yahtzees() > 0 {
				yahtzees.challenge(result.Card.Yahtzees(), game, result)
			}
			if lead := margin(game, result); lead > 0 {
				widest.challenge(lead, game, result)
				narrowest.challenge(lead, game, result)
			}
			streak, counts := streakAfter(streaks[result.Player], game, result)
			streaks[result.Player] = streak
			if counts && streak > 0 {
				longest.challenge(streak, game, result)
			}
		}
	}
	return []Record{highest, lowest, yahtzees, widest, narrowest, longest}
}

// margin is how far a winner was ahead. It is 0 for anyone else, and for a shared win.
func margin(game Game, result Result) int {
	if !game.wonBy(result) {
		return 0
	}
	second := 0
	for _, other := range game.Results {
		if other.Player != result.Player {
			second = max(second, other.Total)
		}
	}
	return result.Total - second
}
