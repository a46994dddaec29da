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
}

// View works out how the game stands.
func (g *Game) View() View {
	view := View{Status: "finished", Winners: []string{}}
	if next := g.Next(); next != "" {
		view.Status = "in_progress"
		view.NextPlayer = &next
		view.Round = new(len(g.Card(next).written) + 1)
	}
	if len(g.Turns) > 0 {
		_, last, _ := g.replay(g.Turns[len(g.Turns)-1].Player)
		view.LastTurn = &last
	}
	for i, player := range g.Players {
		seat := g.seat(i+1, player)
		view.Players = append(view.Players, seat)
		if g.finished() && !seat.Left && *seat.Rank == 1 {
			view.Winners = append(view.Winners, player)
		}
	}
	return view
}

func (g *Game) seat(number int, player string) Seat {
	card := g.Card(player)
	seat := Seat{
		Name:        player,
		Seat:        number,
		Left:        g.hasLeft(player),
		Boxes:       map[string]*int{},
		OpenBoxes:   []string{},
		UpperNeeded: max(0, g.Rules.UpperThreshold-card.Totals().Upper),
		Totals:      card.Totals(),
	}
	if !seat.Left {
		seat.Rank = new(g.rank(player))
	}
	for _, box := range g.Rules.Boxes {
		if card.filled(box.ID) {
			seat.Boxes[box.ID] = new(card.written[box.ID])
		} else {
			seat.Boxes[box.ID] = nil
			seat.OpenBoxes = append(seat.OpenBoxes, box.ID)
		}
	}
	return seat
}

func (g *Game) rank(player string) int {
	rank := 1
	for _, other := range g.staying() {
		if g.Card(other).Totals().Total > g.Card(player).Totals().Total {
			rank++
		}
	}
	return rank
}
