package advice

import (
	"math"
	"slices"

	"dicepad/scoring"
)

// value is points in fixed point. The solver spends its time taking maxima, and
// those of integers are much faster than those of floats.
type value uint32

// position is all that the future of a card depends on, apart from its upper sum.
type position struct {
	filled     uint // a bit for each box, in card order
	earnsBonus bool // the Yahtzee box holds more than 0, under a setting with Jokers
}

// table holds the points still to come from each position and upper sum, before the column's multiplier.
type table struct {
	boxes     int
	threshold int
	onePoint  value
	values    []value
}

// finestPoint gives steps of a millionth. Rules that can pay more than 4,095 get coarser ones.
const finestPoint = 1 << 20

func newTable(empty scoring.Card) *table {
	rules := empty.Rules()
	highest := rules.HighestTotal() / rules.Columns[0]
	return &table{
		boxes:     len(rules.Boxes),
		threshold: rules.UpperThreshold,
		onePoint:  min(finestPoint, math.MaxUint32/value(highest+1)),
		values:    make([]value, tableBytes(empty)/valueBytes),
	}
}

const valueBytes = 4

func tableBytes(empty scoring.Card) int {
	positions := 1 << len(empty.Rules().Boxes)
	if withYahtzee(empty).EarnsYahtzeeBonus() {
		positions *= 2
	}
	return positions * (empty.Rules().UpperThreshold + 1) * valueBytes
}

func (t *table) bytes() int { return len(t.values) * valueBytes }

// row returns a position's values by upper sum. Every sum from the threshold up counts as the threshold.
func (t *table) row(p position) []value {
	index := int(p.filled)
	if p.earnsBonus {
		index |= 1 << t.boxes
	}
	return t.values[index*(t.threshold+1):][:t.threshold+1]
}

func (t *table) expectedTotal(card scoring.Card) float64 {
	column := card.Column(0)
	toCome := t.row(positionOf(card))[t.threshold-column.UpperNeeded]
	return rounded(float64(column.Totals.Total) + float64(column.Multiplier)*float64(toCome)/float64(t.onePoint))
}

func positionOf(card scoring.Card) position {
	p := position{earnsBonus: card.EarnsYahtzeeBonus()}
	for place := range card.Rules().Boxes {
		if _, filled := card.At(place); filled {
			p.filled |= 1 << place
		}
	}
	return p
}

// withYahtzee scores five alike in its box on an empty card, if it has such a box.
func withYahtzee(empty scoring.Card) scoring.Card {
	rules := empty.Rules()
	if rules.FiveAlikeBox == "" {
		return empty
	}
	box := &rules.Boxes[rules.Place(rules.FiveAlikeBox)]
	card, _ := empty.With(box.ID, slices.Max(box.Values())) // a box holds its own values
	return card
}
