package scoring

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"dicepad/scoring/problem"
)

// MaxSeats is the most players that one game takes.
const MaxSeats = 100

// TurnOrder says who may score.
type TurnOrder string

const (
	// SeatOrder lets only the next player score.
	SeatOrder TurnOrder = "seats"
	// anyOrder lets whoever has an open box score.
	anyOrder TurnOrder = "any"
)

// ParseTurnOrder reads a turn order.
func ParseTurnOrder(text string) (TurnOrder, error) {
	orders := []TurnOrder{SeatOrder, anyOrder}
	for _, order := range orders {
		if strings.EqualFold(string(order), text) {
			return order, nil
		}
	}
	return "", problem.Invalid.New("game.turn_order", text, list(orders))
}

// Status is how far a game has come.
type Status string

// The statuses of a game.
const (
	InProgress Status = "in_progress"
	Finished   Status = "finished"
	Abandoned  Status = "abandoned"
)

// Turn is a move that a player made. Round and Earned follow from the turns before it.
type Turn struct {
	ID     int // no other turn of its game has it; Play gives one that is 0 the next
	Player string
	Move
	At     time.Time
	Round  int
	Earned Option
}

// Game is the seats at a table and the turns taken there. Its methods leave it
// as it is, and return the game that follows.
type Game struct {
	Rules     *Rules
	Joker     Joker
	Order     TurnOrder
	Abandoned bool
	Seats     []Seat
	Turns     []Turn // oldest first
}

// NewGame returns a game with the default settings and no seats yet.
func NewGame(rules *Rules) Game { return Game{Rules: rules, Joker: rules.Jokers[0], Order: SeatOrder} }

// Seated returns the game with one more seat, whatever its status.
func (g Game) Seated(seat Seat) (Game, error) {
	if _, taken := g.SeatOf(seat.Player); taken {
		return Game{}, problem.Conflict.New("seat.taken", seat.Name)
	}
	if len(g.Seats) == MaxSeats {
		return Game{}, problem.Conflict.New("seat.too_many", MaxSeats)
	}
	g.Seats = append(slices.Clip(g.Seats), seat)
	return g, nil
}

// SeatOf finds a player's place in Seats.
func (g Game) SeatOf(player string) (int, bool) {
	for i := range g.Seats {
		if g.Seats[i].Player == player {
			return i, true
		}
	}
	return 0, false
}

// Status says whether the game goes on.
func (g Game) Status() Status {
	switch {
	case g.Abandoned:
		return Abandoned
	case len(g.Seats) == 0, slices.ContainsFunc(g.Seats, Seat.playing):
		return InProgress
	default:
		return Finished
	}
}

// Next returns the seat whose turn it is, if the game is in progress: the first
// of those with the fewest boxes filled, so that a late joiner catches up.
func (g Game) Next() (seat int, ok bool) {
	if g.Abandoned {
		return 0, false
	}
	for i, s := range g.Seats {
		if s.playing() && (!ok || s.Round() < g.Seats[seat].Round()) {
			seat, ok = i, true
		}
	}
	return seat, ok
}

// Ranks returns each seat's rank. Equal totals share one, and a player who left has 0.
func (g Game) Ranks() []int {
	totals := make([]int, len(g.Seats))
	for i, seat := range g.Seats {
		totals[i] = seat.Total()
	}
	ranks := make([]int, len(g.Seats))
	for i := range g.Seats {
		if g.Seats[i].Left {
			continue
		}
		ranks[i] = 1
		for j := range g.Seats {
			if !g.Seats[j].Left && totals[j] > totals[i] {
				ranks[i]++
			}
		}
	}
	return ranks
}

// Play takes a turn. If the turn names a round, that must be its player's next.
func (g Game) Play(turn Turn) (Game, error) {
	played, _, err := g.PlayAll([]Turn{turn})
	return played, err
}

// PlayAll takes turns in order, as Play would. With a refusal, it also returns the place of the turn that was refused.
func (g Game) PlayAll(turns []Turn) (played Game, refused int, err error) {
	g.Seats = slices.Clone(g.Seats)
	g.Turns = append(make([]Turn, 0, len(g.Turns)+len(turns)), g.Turns...)
	return g.scoreAll(turns, true)
}

// checkTurnIsDue refuses a new turn that its seat may not take now.
func (g Game) checkTurnIsDue(seat, round int) error {
	if err := g.CheckPlaying(seat); err != nil {
		return err
	}
	player := g.Seats[seat]
	if round != 0 && round != player.Round() {
		return problem.RoundMismatch.New("turn.round_mismatch", round, player.Name, player.Round())
	}
	if next, _ := g.Next(); g.Order == SeatOrder && next != seat {
		return problem.NotYourTurn.New("turn.not_yours", g.Seats[next].Name, player.Name)
	}
	return nil
}

// Replay works the cards out afresh from turns. Each move must be legal on its
// card, but turn order is not judged: undos and late joiners leave any order behind.
func (g Game) Replay(turns []Turn) (Game, error) {
	replayed, _, err := g.replay(turns)
	return replayed, err
}

// replay also returns the place of the turn that it could not score.
func (g Game) replay(turns []Turn) (Game, int, error) {
	g.Seats, g.Turns = slices.Clone(g.Seats), make([]Turn, 0, len(turns))
	for i := range g.Seats {
		if g.Seats[i].Entry == FromDice {
			g.Seats[i].Card = NewCard(g.Rules, g.Joker)
		}
	}
	return g.scoreAll(turns, false)
}

// scoreAll adds turns in place, so the caller must own the game's slices.
func (g Game) scoreAll(turns []Turn, areNew bool) (scored Game, refused int, err error) {
	highestID := 0 // which spares most turns a search for their id
	for i := range g.Turns {
		highestID = max(highestID, g.Turns[i].ID)
	}
	for place := range turns {
		earlier := g.Turns
		g.Turns = append(g.Turns, turns[place])
		turn := &g.Turns[len(earlier)]
		seat, seated := g.SeatOf(turn.Player)
		if areNew {
			turn.ID = cmp.Or(turn.ID, highestID+1)
		}
		if !seated {
			return Game{}, place, problem.Invalid.New("turn.no_seat", turn.ID)
		}
		if areNew {
			if err := g.checkTurnIsDue(seat, turn.Round); err != nil {
				return Game{}, place, err
			}
		}
		if turn.ID <= highestID && slices.ContainsFunc(earlier, func(t Turn) bool { return t.ID == turn.ID }) {
			return Game{}, place, problem.Invalid.New("turn.id_taken", turn.ID)
		}
		card := &g.Seats[seat].Card
		if turn.Earned, err = card.play(&turn.Move); err != nil {
			return Game{}, place, err
		}
		turn.Move, turn.Round = turn.kept(), card.filled
		highestID = max(highestID, turn.ID)
	}
	return g, 0, nil
}

// Turn finds a turn's place in Turns by its id.
func (g Game) Turn(id int) (int, error) {
	place := slices.IndexFunc(g.Turns, func(t Turn) bool { return t.ID == id })
	if place < 0 {
		return 0, problem.NotFound.New("turn.not_found", id)
	}
	return place, nil
}

func (g Game) checkInProgress() error {
	switch g.Status() {
	case Finished:
		return problem.GameOver.New("game.finished")
	case Abandoned:
		return problem.GameOver.New("game.abandoned")
	default:
		return nil
	}
}

// CheckPlaying refuses a seat that could not score as the game stands, even in its turn.
func (g Game) CheckPlaying(seat int) error {
	if err := g.checkInProgress(); err != nil {
		return err
	}
	switch player := g.Seats[seat]; {
	case player.Left:
		return problem.PlayerDone.New("seat.left", player.Name)
	case !player.playing():
		return problem.PlayerDone.New("seat.card_full", player.Name)
	default:
		return nil
	}
}
