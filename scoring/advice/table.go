package advice

import "dicepad/scoring"

// value is points in fixed point. The solver spends its time taking maxima, and
// those of integers are much faster than those of floats.
type value uint32

// onePoint leaves room for 4,095 points, in steps of a millionth.
const onePoint value = 1 << 20

// position is all that the future of a card depends on, apart from its upper sum.
type position struct {
	filled     uint // a bit for each box, in card order
	earnsBonus bool // the Yahtzee box holds 50
}

// table holds the points still to come from each position and upper sum.
type table struct {
	boxes     int
	threshold int
	values    []value
}

func newTable(empty scoring.Card) *table {
	rules := empty.Rules()
	t := &table{boxes: len(rules.Boxes), threshold: rules.UpperThreshold}
	positions := 1 << t.boxes
	if withYahtzee(empty).EarnsYahtzeeBonus() {
		positions *= 2
	}
	t.values = make([]value, positions*(t.threshold+1))
	return t
}

// row returns a position's values by upper sum. Every sum from the threshold up counts as the threshold.
func (t *table) row(p position) []value {
	index := int(p.filled)
	if p.earnsBonus {
		index |= 1 << t.boxes
	}
	return t.values[index*(t.threshold+1):][:t.threshold+1]
}

func (t *table) expectedTotal(card scoring.Card) float64 {
	totals := card.Totals()
	toCome := t.row(positionOf(card))[min(totals.Upper, t.threshold)]
	return rounded(float64(totals.Total) + float64(toCome)/float64(onePoint))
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

// withYahtzee scores five alike in its box on an empty card.
func withYahtzee(empty scoring.Card) scoring.Card {
	card, _, _ := empty.Play(scoring.Move{Dice: scoring.Dice{1, 1, 1, 1, 1}, Box: empty.Rules().FiveAlikeBox})
	return card
}
