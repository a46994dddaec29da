package scoring

import "math/bits"

// Card is one player's boxes and bonuses. It is a value: its methods return a new card.
type Card struct {
	rules        *Rules
	joker        Joker
	filled       uint16 // a bit for each box, in card order
	points       [maxBoxes]uint8
	yahtzeeBonus int
}

// Totals are the four parts of a card's total, and their sum.
type Totals struct {
	Upper        int
	UpperBonus   int
	Lower        int
	YahtzeeBonus int
	Total        int
}

// NewCard returns an empty card. The Joker setting is one of rules.Jokers.
func NewCard(rules *Rules, joker Joker) Card {
	return Card{rules: rules, joker: joker}
}

// EmptyCard is NewCard with the default Joker setting.
func (r *Rules) EmptyCard() Card { return NewCard(r, r.Jokers[0]) }

// Rules returns the rule set that the card is scored by.
func (c Card) Rules() *Rules { return c.rules }

// Joker returns the Joker setting that the card is scored by.
func (c Card) Joker() Joker { return c.joker }

// At returns what the box at a place in Rules.Boxes holds, and whether it is filled.
func (c Card) At(place int) (points int, filled bool) {
	return int(c.points[place]), !c.isOpen(place)
}

// Filled counts the boxes that are filled.
func (c Card) Filled() int { return bits.OnesCount16(c.filled) }

// Full reports whether no box is open.
func (c Card) Full() bool { return c.Filled() == len(c.rules.Boxes) }

// Totals adds the card up.
func (c Card) Totals() Totals {
	t := Totals{YahtzeeBonus: c.yahtzeeBonus}
	for place := range c.rules.Boxes {
		if c.rules.Boxes[place].IsUpper() {
			t.Upper += int(c.points[place])
		} else {
			t.Lower += int(c.points[place])
		}
	}
	if t.Upper >= c.rules.UpperThreshold {
		t.UpperBonus = c.rules.UpperBonus
	}
	t.Total = t.Upper + t.UpperBonus + t.Lower + t.YahtzeeBonus
	return t
}

// UpperNeeded is how far the upper boxes are from their bonus.
func (c Card) UpperNeeded() int {
	return max(0, c.rules.UpperThreshold-c.Totals().Upper)
}

// EarnsYahtzeeBonus reports whether five alike would now earn the bonus.
func (c Card) EarnsYahtzeeBonus() bool {
	return c.joker != noJoker && c.points[c.fiveAlikePlace()] > 0
}

// Yahtzees counts the five alikes that paid: the one in its box, and each that earned a bonus.
func (c Card) Yahtzees() int {
	count := min(1, int(c.points[c.fiveAlikePlace()]))
	if c.yahtzeeBonus > 0 {
		count += c.yahtzeeBonus / c.rules.YahtzeeBonus
	}
	return count
}

// With copies in a box from a card that was kept elsewhere, whose dice are not known.
func (c Card) With(box Box, points int) (Card, error) {
	place, ok := c.rules.places[box]
	if !ok {
		return Card{}, c.rules.unknownBox(string(box))
	}
	rule := &c.rules.Boxes[place]
	if !c.isOpen(place) {
		return Card{}, refuse(Invalid, say("card.box_twice", rule.Label))
	}
	if !rule.CanHold(points) {
		return Card{}, refuse(Invalid, say("card.impossible_points", points, rule.Label))
	}
	return c.fill(place, points), nil
}

// WithYahtzeeBonus copies in the bonus of a card that was kept elsewhere, after its boxes.
func (c Card) WithYahtzeeBonus(points int) (Card, error) {
	each := c.rules.YahtzeeBonus
	switch {
	case points == 0:
	case c.joker == noJoker:
		return Card{}, refuse(Invalid, say("card.no_bonus", points))
	case points < 0 || points%each != 0:
		return Card{}, refuse(Invalid, say("card.bonus_steps", each, points))
	case !c.EarnsYahtzeeBonus():
		return Card{}, refuse(Invalid, say("card.bonus_needs_yahtzee", points))
	case points/each >= c.Filled():
		return Card{}, refuse(Invalid, say("card.bonus_needs_turns", points))
	}
	c.yahtzeeBonus = points
	return c, nil
}

func (c Card) isOpen(place int) bool { return c.filled>>place&1 == 0 }

func (c Card) fiveAlikePlace() int { return c.rules.places[c.rules.FiveAlikeBox] }

func (c Card) fill(place, points int) Card {
	c.filled |= 1 << place
	c.points[place] = uint8(points)
	return c
}
