package scoring

import (
	"math/big"
	"slices"

	"dicepad/scoring/problem"
)

// Copying in a card that was kept elsewhere, whose dice are not known.

// CardToCopy returns an empty card for a game whose Joker setting is not known.
// It takes a Yahtzee bonus if any of the rule set's settings gives one.
func (r *Rules) CardToCopy() Card {
	first := slices.IndexFunc(r.Jokers, func(joker Joker) bool { return joker != noJoker })
	return NewCard(r, r.Jokers[max(0, first)])
}

// With copies in a box.
func (c Card) With(box Box, points int) (Card, error) {
	place, ok := c.rules.places[box]
	if !ok {
		return Card{}, c.rules.unknownBox(string(box))
	}
	rule := &c.rules.Boxes[place]
	if !c.isOpen(place) {
		return Card{}, problem.Invalid.New("card.box_twice", rule.Title())
	}
	if !rule.canHold(points) {
		return Card{}, problem.Invalid.New("card.impossible_points", points, rule.Title())
	}
	c.take(place, c.earn(place, points, false))
	return c, nil
}

// WithAll copies in every box from the start of a list, in card order.
// It is many times quicker than With for each.
func (c Card) WithAll(points []int) (Card, error) {
	boxes := c.rules.Boxes
	if len(points) < len(boxes) {
		return Card{}, problem.Invalid.New("card.box_missing", boxes[len(points)].Title())
	}
	filled := make([]byte, len(c.cells))
	for place := range boxes {
		if !boxes[place].canHold(points[place]) {
			return Card{}, problem.Invalid.New("card.impossible_points", points[place], boxes[place].Title())
		}
		putCell(filled, place, points[place])
	}
	c.cells, c.filled = string(filled), len(boxes)
	c.total = c.Totals().Total
	return c, nil
}

// WithYahtzeeBonus copies in the Yahtzee bonus, multiplied, after the boxes.
// On a card with several columns it stays one sum, which belongs to none of them.
func (c Card) WithYahtzeeBonus(points int) (Card, error) {
	if len(c.rules.Columns) == 1 {
		return c.WithColumnBonuses([]int{points})
	}
	if err := c.checkBonus(points, 0, len(c.rules.Columns)); err != nil {
		return Card{}, err
	}
	c.bonuses, c.unsplitBonus = [maxColumns]uint8{}, points
	c.total = c.Totals().Total
	return c, nil
}

// WithColumnBonuses is WithYahtzeeBonus where each column's part is known.
func (c Card) WithColumnBonuses(points []int) (Card, error) {
	if len(points) != len(c.rules.Columns) {
		return Card{}, problem.Invalid.New("card.bonus_columns", len(c.rules.Columns))
	}
	c.bonuses, c.unsplitBonus = [maxColumns]uint8{}, 0
	for column, bonus := range points {
		if err := c.checkBonus(bonus, column, column+1); err != nil {
			return Card{}, err
		}
		if bonus != 0 {
			c.bonuses[column] = uint8(bonus / (c.rules.Columns[column] * c.rules.YahtzeeBonus))
		}
	}
	c.total = c.Totals().Total
	return c, nil
}

// checkBonus refuses a bonus that the turns in the columns from first to before end cannot have earned.
func (c Card) checkBonus(points, first, end int) error {
	if points == 0 {
		return nil
	}
	step := 0
	for _, multiplier := range c.rules.Columns[first:end] {
		step = greatestDivisor(step, multiplier*c.rules.YahtzeeBonus)
	}
	switch {
	case c.joker == noJoker || step == 0:
		return problem.Invalid.New("card.no_bonus", points)
	case points < 0 || points%step != 0:
		return problem.Invalid.New("card.bonus_steps", step, points)
	case !c.EarnsYahtzeeBonus():
		return problem.Invalid.New("card.bonus_needs_yahtzee", points)
	case !c.couldEarn(points/c.rules.YahtzeeBonus, first, end):
		return problem.Invalid.New("card.bonus_needs_turns", points)
	default:
		return nil
	}
}

// couldEarn reports whether the multipliers of some filled boxes, the Yahtzee boxes aside, add up to a sum.
func (c Card) couldEarn(sum, first, end int) bool {
	sums := big.NewInt(1) // bit n is set if they can add up to n
	for place := first * c.rules.rows; place < end*c.rules.rows; place++ {
		if !c.isOpen(place) && place%c.rules.rows != c.rules.yahtzeeRow {
			multiplier := c.rules.Columns[place/c.rules.rows]
			sums.Or(sums, new(big.Int).Lsh(sums, uint(multiplier)))
		}
	}
	return sums.Bit(sum) == 1
}

func greatestDivisor(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
