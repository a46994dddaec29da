package scoring

import "encoding/binary"

// Card is one player's boxes and bonuses. It is a value: its methods return a new card, and == compares two.
type Card struct {
	rules *Rules
	joker Joker
	// cells holds two bytes for each box: 0 while it is open, and then its points plus one.
	// As a string it is as long as the card needs, and still a value.
	cells  string
	filled int
	total  int // kept as the card fills, since every turn asks for it
	// bonuses counts the Yahtzee bonuses of each column.
	bonuses [maxColumns]uint8
	// unsplitBonus is a Yahtzee bonus that was copied in as one sum for several columns.
	unsplitBonus int
}

func cellAt(cells string, place int) (points int, filled bool) {
	stored := int(cells[2*place])<<8 | int(cells[2*place+1])
	return max(0, stored-1), stored != 0
}

func putCell(cells []byte, place, points int) {
	binary.BigEndian.PutUint16(cells[2*place:], uint16(points+1))
}

// Totals are the four parts of a total, and their sum. Each is multiplied as its column is.
type Totals struct {
	Upper        int
	UpperBonus   int
	Lower        int
	YahtzeeBonus int
	Total        int
}

// Column is the state of one column of a card.
type Column struct {
	Multiplier int
	// UpperNeeded is how far its upper boxes are from their bonus.
	UpperNeeded int
	Totals      Totals
	// Unsplit is true if the card has a Yahtzee bonus whose columns are not known. Totals then leaves that out.
	Unsplit bool
}

// NewCard returns an empty card. The Joker setting is one of rules.Jokers.
func NewCard(rules *Rules, joker Joker) Card {
	card := Card{rules: rules, joker: joker, cells: rules.blank}
	for _, multiplier := range rules.Columns {
		card.total += multiplier * rules.upperBonusAt(0)
	}
	return card
}

// EmptyCard is NewCard with the default Joker setting.
func (r *Rules) EmptyCard() Card { return NewCard(r, r.Jokers[0]) }

// Rules returns the rule set that the card is scored by.
func (c Card) Rules() *Rules { return c.rules }

// Joker returns the Joker setting that the card is scored by.
func (c Card) Joker() Joker { return c.joker }

// At returns what the box at a place in Rules.Boxes holds, not yet multiplied, and whether it is filled.
func (c Card) At(place int) (points int, filled bool) { return cellAt(c.cells, place) }

// Filled counts the boxes that are filled.
func (c Card) Filled() int { return c.filled }

// Full reports whether no box is open.
func (c Card) Full() bool { return c.filled == len(c.rules.Boxes) }

// Column adds up the column at a place in Rules.Columns.
func (c Card) Column(column int) Column {
	multiplier, upper := c.rules.Columns[column], c.sum(column, 0, Faces)
	t := Totals{
		Upper:        multiplier * upper,
		UpperBonus:   multiplier * c.rules.upperBonusAt(upper),
		Lower:        multiplier * c.sum(column, Faces, c.rules.rows),
		YahtzeeBonus: multiplier * c.rules.YahtzeeBonus * int(c.bonuses[column]),
	}
	t.Total = t.Upper + t.UpperBonus + t.Lower + t.YahtzeeBonus
	return Column{multiplier, max(0, c.rules.UpperThreshold-upper), t, c.unsplitBonus != 0}
}

// Totals adds the card up.
func (c Card) Totals() Totals {
	sum := Totals{YahtzeeBonus: c.unsplitBonus, Total: c.unsplitBonus}
	for column := range c.rules.Columns {
		t := c.Column(column).Totals
		sum.Upper += t.Upper
		sum.UpperBonus += t.UpperBonus
		sum.Lower += t.Lower
		sum.YahtzeeBonus += t.YahtzeeBonus
		sum.Total += t.Total
	}
	return sum
}

// UpperNeeded is how far the card is from its next upper bonus, or 0 if every column has its own.
func (c Card) UpperNeeded() (least int) {
	for column := range c.rules.Columns {
		needed := c.rules.UpperThreshold - c.sum(column, 0, Faces)
		if needed > 0 && (least == 0 || needed < least) {
			least = needed
		}
	}
	return least
}

// EarnsYahtzeeBonus reports whether five alike would now earn the bonus.
func (c Card) EarnsYahtzeeBonus() bool {
	_, scored := c.yahtzeeBoxes()
	return c.joker != noJoker && scored == len(c.rules.Columns)
}

// Yahtzees counts the five alikes that paid: those in their box, and each that is known to have earned a bonus.
func (c Card) Yahtzees() int {
	_, count := c.yahtzeeBoxes()
	for _, bonuses := range c.bonuses {
		count += int(bonuses)
	}
	return count
}

// yahtzeeBoxes counts the columns whose Yahtzee box is filled, and those where it holds more than 0.
func (c *Card) yahtzeeBoxes() (filled, scored int) {
	if c.rules.yahtzeeRow < 0 {
		return 0, 0
	}
	for place := c.rules.yahtzeeRow; place < len(c.rules.Boxes); place += c.rules.rows {
		if points, ok := c.At(place); ok {
			filled++
			scored += min(1, points)
		}
	}
	return filled, scored
}

// sum adds up the rows of a column from first to before end.
func (c *Card) sum(column, first, end int) (sum int) {
	for row := first; row < end; row++ {
		points, _ := cellAt(c.cells, column*c.rules.rows+row)
		sum += points
	}
	return sum
}

func (c *Card) isOpen(place int) bool {
	_, filled := cellAt(c.cells, place)
	return !filled
}

// earn works out what writing points in an open box earns.
func (c *Card) earn(place, points int, extraYahtzee bool) Option {
	box := &c.rules.Boxes[place]
	column := box.Column - 1
	multiplier := c.rules.Columns[column]
	option := Option{Box: box.ID, Points: points, Joker: extraYahtzee}
	if box.IsUpper() {
		upper := c.sum(column, 0, Faces)
		option.UpperBonus = multiplier * (c.rules.upperBonusAt(upper+points) - c.rules.upperBonusAt(upper))
	}
	if extraYahtzee && c.EarnsYahtzeeBonus() {
		option.YahtzeeBonus = multiplier * c.rules.YahtzeeBonus
	}
	option.Total = c.total + multiplier*points + option.UpperBonus + option.YahtzeeBonus
	return option
}

// take writes down what earn worked out.
func (c *Card) take(place int, option Option) {
	cells := []byte(c.cells)
	putCell(cells, place, option.Points)
	c.cells, c.total = string(cells), option.Total
	c.filled++
	if option.YahtzeeBonus > 0 {
		c.bonuses[c.rules.Boxes[place].Column-1]++
	}
}
