package referee

// View is what follows from a game's turns, in the shape of the API's game. Names stand for ids.
type View struct {
	Status     string      `json:"status"`
	Round      *int        `json:"round"`
	NextPlayer *string     `json:"next_player"`
	Winners    []string    `json:"winners"`
	LastTurn   *ScoredTurn `json:"last_turn"`
	Players    []Seat      `json:"players"`
}

// ScoredTurn is a turn with what it earned.
type ScoredTurn struct {
	ID      int    `json:"id"`
	Player  string `json:"player"`
	Round   int    `json:"round"`
	Dice    []int  `json:"dice"`
	Box     string `json:"box"`
	Scratch bool   `json:"scratch"`
	Score
}

// Seat is a player in a View.
type Seat struct {
	Name        string          `json:"name"`
	Seat        int             `json:"seat"`
	Rank        *int            `json:"rank"`
	Left        bool            `json:"left"`
	Boxes       map[string]*int `json:"boxes"`
	OpenBoxes   []string        `json:"open_boxes"`
	UpperNeeded int             `json:"upper_needed"`
	Totals      Totals          `json:"totals"`
	Columns     []Column        `json:"columns"`
}

// View works out how the game stands.
func (g *Game) View() View {
	view := View{Status: "finished", Winners: []string{}}
	if next := g.Next(); next != "" {
		view.Status = "in_progress"
		view.NextPlayer = &next
		view.Round = new(g.Card(next).filled() + 1)
	}
	if len(g.Turns) > 0 {
		view.LastTurn = new(g.Scored(len(g.Turns) - 1))
	}
	for i, player := range g.Players {
		seat := g.seat(i+1, player)
		view.Players = append(view.Players, seat)
		if view.Status == "finished" && !seat.Left && *seat.Rank == 1 {
			view.Winners = append(view.Winners, player)
		}
	}
	return view
}

// Scored works out what the turn at a place in Turns earned.
func (g *Game) Scored(place int) ScoredTurn {
	turn := g.Turns[place]
	card, score, _ := g.CardBefore(turn.Player, place).Play(turn.Move)
	return ScoredTurn{turn.ID, turn.Player, card.filled(), append([]int{}, turn.Dice...), turn.Box, turn.Scratch, score}
}

func (g *Game) seat(number int, player string) Seat {
	card := g.Card(player)
	seat := Seat{
		Name:        player,
		Seat:        number,
		Left:        g.hasLeft(player),
		Boxes:       map[string]*int{},
		OpenBoxes:   card.OpenBoxes(),
		UpperNeeded: card.upperNeeded(),
		Totals:      card.Totals(),
		Columns:     card.Columns(),
	}
	if !seat.Left {
		seat.Rank = new(g.rank(seat.Totals.Total))
	}
	for place, box := range g.Rules.Boxes {
		seat.Boxes[box.ID] = card.written[place]
	}
	return seat
}

func (g *Game) rank(total int) int {
	rank := 1
	for _, other := range g.staying() {
		if g.Card(other).Totals().Total > total {
			rank++
		}
	}
	return rank
}
