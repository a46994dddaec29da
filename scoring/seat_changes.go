package scoring

import (
	"slices"

	"dicepad/scoring/problem"
)

// Join gives a latecomer the last seat.
func (g Game) Join(player, name string) (Game, error) {
	if err := g.checkInProgress(); err != nil {
		return Game{}, err
	}
	seat := DiceSeat(g.Rules, g.Joker)
	seat.Player, seat.Name = player, name
	return g.Seated(seat)
}

// SetLeft lets a player leave, or come back to the card as it was.
func (g Game) SetLeft(seat int, left bool) (Game, error) {
	if player := g.Seats[seat]; left && !player.Left {
		if err := g.checkInProgress(); err != nil {
			return Game{}, err
		}
		if player.Card.Full() {
			return Game{}, problem.Conflict.New("seat.result_stands", player.Name)
		}
		if err := g.checkOthersRemain(seat); err != nil {
			return Game{}, err
		}
	}
	g.Seats = slices.Clone(g.Seats)
	g.Seats[seat].Left = left
	return g, nil
}

// MoveSeat gives a player the seat with a number from 1. The others close up around it.
func (g Game) MoveSeat(seat, number int) (Game, error) {
	if number < 1 || number > len(g.Seats) {
		return Game{}, problem.Invalid.New("seat.number", len(g.Seats), number)
	}
	others := slices.Delete(slices.Clone(g.Seats), seat, seat+1)
	g.Seats = slices.Insert(others, number-1, g.Seats[seat])
	return g, nil
}

// HandOver gives a seat, with its card and its turns, to someone who has none.
func (g Game) HandOver(seat int, player, name string) (Game, error) {
	if other, seated := g.SeatOf(player); seated && other != seat {
		return Game{}, problem.Conflict.New("seat.taken", name)
	}
	former := g.Seats[seat].Player
	g.Seats, g.Turns = slices.Clone(g.Seats), slices.Clone(g.Turns)
	g.Seats[seat].Player, g.Seats[seat].Name = player, name
	for i, turn := range g.Turns {
		if turn.Player == former {
			g.Turns[i].Player = player
		}
	}
	return g, nil
}

// RemoveSeat takes out a player who has scored nothing.
func (g Game) RemoveSeat(seat int) (Game, error) {
	if g.Abandoned { // as with leaving, this could finish the game
		return Game{}, g.checkInProgress()
	}
	if player := g.Seats[seat]; player.Entry != FromDice || player.Card.Filled() > 0 {
		return Game{}, problem.Conflict.New("seat.has_scored", player.Name)
	}
	if err := g.checkOthersRemain(seat); err != nil {
		return Game{}, err
	}
	g.Seats = slices.Delete(slices.Clone(g.Seats), seat, seat+1)
	return g, nil
}

func (g Game) checkOthersRemain(seat int) error {
	for other := range g.Seats {
		if other != seat && !g.Seats[other].Left {
			return nil
		}
	}
	return problem.Conflict.New("seat.last_player", g.Seats[seat].Name)
}

// SetAbandoned gives a game up, or resumes it.
func (g Game) SetAbandoned(abandoned bool) (Game, error) {
	if abandoned && !g.Abandoned {
		if err := g.checkInProgress(); err != nil {
			return Game{}, err
		}
	}
	g.Abandoned = abandoned
	return g, nil
}
