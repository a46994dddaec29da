package scoring

import (
	"cmp"
	"errors"
	"slices"

	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// Undo takes back a turn, which must be its player's latest.
func (g Game) Undo(id int) (Game, error) {
	place, err := g.Turn(id)
	if err != nil {
		return Game{}, err
	}
	for _, later := range g.Turns[place+1:] {
		if later.Player == g.Turns[place].Player {
			return Game{}, g.inTheWay(later, locale.Say("correction.not_latest"))
		}
	}
	return g.Erase(id)
}

// Erase takes out any turn. Its box is open again, and its player's later turns move up a round.
func (g Game) Erase(id int) (Game, error) {
	place, err := g.Turn(id)
	if err != nil {
		return Game{}, err
	}
	turns := slices.Delete(slices.Clone(g.Turns), place, place+1)
	erased, illegal, err := g.replay(turns)
	if err != nil {
		return Game{}, g.inTheWay(turns[illegal], locale.Say("correction.would_be_illegal", problem.MessageOf(err)))
	}
	return erased, nil
}

// Amendment holds what to change about a turn. A zero field stays as it is.
type Amendment struct {
	// Dice replace the turn's dice or its points.
	Dice Dice
	// Points replace its dice, unless Dice are given too, and take back a scratch.
	Points  *int
	Scratch *bool
	Box     Box
	// Swap gives the turn's old box to the same player's turn that holds Box, if one does.
	Swap bool
}

func (a Amendment) applyTo(old Move) Move {
	move := old
	if a.Dice.Len() > 0 || a.Points != nil {
		move = Move{Dice: a.Dice, Scratch: old.Scratch && a.Points == nil}
	} else if a.Scratch != nil && *a.Scratch {
		move.Points, move.HasPoints = 0, false
	}
	if a.Points != nil {
		move.Points, move.HasPoints = *a.Points, true
	}
	if a.Scratch != nil {
		move.Scratch = *a.Scratch
	}
	move.Box = cmp.Or(a.Box, old.Box)
	return move
}

// Amend changes part of a turn's move. It is judged at its own place, and must leave every later turn legal.
func (g Game) Amend(id int, amendment Amendment) (Game, error) {
	place, err := g.Turn(id)
	if err != nil {
		return Game{}, err
	}
	if amendment.Swap && amendment.Box == "" {
		return Game{}, problem.Invalid.New("correction.swap_needs_box").At("/box")
	}
	turns, move := slices.Clone(g.Turns), amendment.applyTo(g.Turns[place].Move)
	swapped := slices.IndexFunc(turns, func(other Turn) bool {
		return amendment.Swap && other.Player == turns[place].Player && other.Box == move.Box
	})
	if swapped >= 0 {
		turns[swapped].Box = turns[place].Box
	}
	keepsPoints := turns[place].HasPoints && move == Move{Box: move.Box, Points: turns[place].Points, HasPoints: true}
	turns[place].Move = move
	corrected, illegal, err := g.replay(turns)
	refusal, refused := errors.AsType[*problem.Error](err)
	switch {
	case !refused:
		return corrected, err
	case refusal.Code == problem.InvalidPoints && (illegal == swapped || illegal == place && keepsPoints):
		refusal.Pointer = "/box" // the points were right for the old one
		return Game{}, refusal
	case illegal == place:
		return Game{}, refusal
	case illegal == swapped:
		return Game{}, g.inTheWay(g.Turns[illegal], locale.Say("correction.swapped", refusal.Message))
	case turns[illegal].Box == move.Box:
		return Game{}, g.inTheWay(g.Turns[illegal], locale.Say("correction.box_taken"))
	default:
		return Game{}, g.inTheWay(g.Turns[illegal], locale.Say("correction.would_be_illegal", refusal.Message))
	}
}

func (g Game) inTheWay(turn Turn, why locale.Message) *problem.Error {
	seat, _ := g.SeatOf(turn.Player)
	box := &g.Rules.Boxes[g.Rules.places[turn.Box]]
	message := locale.Say("correction.in_the_way", g.Seats[seat].Name, turn.Round, box.Title(), why)
	refusal := problem.CorrectionConflict.With(message)
	refusal.Turn = turn.ID
	return refusal
}
