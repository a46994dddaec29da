package scoring

import "dicepad/scoring/problem"

// Entry says how much is known of a player's game.
type Entry string

const (
	// FromDice is a card that was scored turn by turn.
	FromDice Entry = "dice"
	// FromBoxes is a full card that was copied in.
	FromBoxes Entry = "boxes"
	// FromTotal is a total with no card.
	FromTotal Entry = "total"
)

// Seat is one player's part in a game.
type Seat struct {
	Player string // an id
	Name   string
	Colour int // like the name, only for showing the player
	Left   bool
	Entry  Entry
	Card   Card // empty with FromTotal

	writtenTotal int
}

// DiceSeat is a seat with an empty card, to be scored turn by turn.
func DiceSeat(rules *Rules, joker Joker) Seat {
	return Seat{Entry: FromDice, Card: NewCard(rules, joker)}
}

// BoxesSeat is a seat in a past game, from a card that must be full.
func BoxesSeat(card Card) (Seat, error) {
	for place := range card.rules.Boxes {
		if card.isOpen(place) {
			return Seat{}, problem.Invalid.New("card.box_missing", card.rules.Boxes[place].Title())
		}
	}
	return Seat{Entry: FromBoxes, Card: card}, nil
}

// TotalSeat is a seat in a past game of which only the total is known.
func TotalSeat(rules *Rules, total int) (Seat, error) {
	if highest := rules.highestTotal; total < 0 || total > highest {
		return Seat{}, problem.Invalid.New("card.total_range", rules.Name, highest, total)
	}
	return Seat{Entry: FromTotal, Card: rules.EmptyCard(), writtenTotal: total}, nil
}

// Total is the seat's score so far.
func (s Seat) Total() int {
	if s.Entry == FromTotal {
		return s.writtenTotal
	}
	return s.Card.total
}

// Round is the round that the seat's next turn belongs to.
func (s Seat) Round() int { return s.Card.Filled() + 1 }

func (s Seat) playing() bool {
	return s.Entry == FromDice && !s.Left && !s.Card.Full()
}
