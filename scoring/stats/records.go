package stats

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

	lowest bool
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

func (r *Record) challenge(value int, game Game, result Result) {
	if r.Value == nil || r.lowest && value < *r.Value || !r.lowest && value > *r.Value {
		r.Value, r.Holders, r.HolderCount = new(value), r.Holders[:0], 0
	}
	if value != *r.Value {
		return
	}
	if r.HolderCount++; r.HolderCount <= maxHolders {
		r.Holders = append(r.Holders, Holder{result.Player, result.Name, game.ID, game.day()})
	}
}

// Records finds every record.
func Records(games []Game) []Record {
	highest, lowest := Record{ID: "highest_total"}, Record{ID: "lowest_total", lowest: true}
	widest, narrowest := Record{ID: "widest_win"}, Record{ID: "narrowest_win", lowest: true}
	yahtzees, longest := Record{ID: "most_yahtzees"}, Record{ID: "longest_win_streak"}
	standings := table{}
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
			standing := standings.of(result.Player)
			if standing.add(game, result); game.bearsOnStreaks() && standing.streak > 0 {
				longest.challenge(standing.streak, game, result)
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
