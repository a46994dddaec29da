package referee

import "slices"

// Correction changes the parts of a turn that it names.
type Correction struct {
	Dice    []int  `json:"dice,omitempty"`
	Points  *int   `json:"points,omitempty"`
	Box     string `json:"box,omitempty"`
	Scratch *bool  `json:"scratch,omitempty"`
	// Swap gives the turn's old box to the same player's turn that holds Box, if there is one.
	Swap bool `json:"swap,omitempty"`
}

func (c Correction) applyTo(move Move) Move {
	if c.Box != "" {
		move.Box = c.Box
	}
	if c.Dice != nil || c.Points != nil {
		move.Dice, move.Points = c.Dice, c.Points
	}
	if c.Points != nil {
		move.Scratch = false
	}
	if c.Scratch != nil {
		move.Scratch = *c.Scratch
	}
	if move.Scratch {
		move.Points = c.Points
	}
	return move
}

// Partner returns the place in Turns of the turn with which a correction would exchange boxes, or -1.
func (g *Game) Partner(place int, correction Correction) int {
	turn := g.Turns[place]
	return slices.IndexFunc(g.Turns, func(other Turn) bool {
		return correction.Swap && other.Player == turn.Player && other.ID != turn.ID && other.Box == correction.Box
	})
}

// Correct changes the turn at a place in Turns, if the whole card is then legal.
func (g *Game) Correct(place int, correction Correction) Refusal {
	turns := slices.Clone(g.Turns)
	turn := &turns[place]
	partner := g.Partner(place, correction)
	if partner >= 0 {
		turns[partner].Box = turn.Box
	}
	turn.Move = correction.applyTo(turn.Move)
	if turn.Dice == nil && turn.Points == nil && !turn.Scratch {
		return Refusal{Code: "invalid_dice"}
	}

	switch _, stoppedAt, refusal := g.replay(turn.Player, turns); {
	case refusal.Allowed():
		*turn = turn.kept()
		g.Turns = turns
		return refusal
	case stoppedAt == place, stoppedAt == partner && refusal.Code == "invalid_points":
		return refusal
	default:
		return Refusal{Code: "correction_conflict", Turn: turns[stoppedAt].ID}
	}
}
