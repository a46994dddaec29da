package referee

// Standing is a player's line in a leaderboard.
type Standing struct {
	Games     int     `json:"games"`
	Contested int     `json:"contested"`
	Wins      int     `json:"wins"`
	Best      int     `json:"best"`
	Average   float64 `json:"average"`
}

// Standings sums finished games up, by player. Those who left a game have no part in it.
func Standings(games []Game) map[string]Standing {
	standings, sums := map[string]Standing{}, map[string]int{}
	for _, game := range games {
		for _, player := range game.staying() {
			standing, total := standings[player], game.Card(player).Totals().Total
			sums[player] += total
			standing.Games++
			standing.Best = max(standing.Best, total)
			standing.Average = float64(sums[player]) / float64(standing.Games)
			if len(game.staying()) > 1 {
				standing.Contested++
				if game.rank(total) == 1 {
					standing.Wins++
				}
			}
			standings[player] = standing
		}
	}
	return standings
}
