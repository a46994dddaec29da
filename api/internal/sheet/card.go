package sheet

import (
	"slices"

	"dicepad/scoring"
)

// seatOf makes a result of one player's cells. If they cannot be one, the draft gets the faults.
func (g *gatherer) seatOf(d *draft, written *draftSeat, rules *scoring.Rules) scoring.Seat {
	faults := len(d.faults)
	total, hasTotal := written.find(totalHeading)
	byTotal, err := scoring.TotalSeat(rules, int(total.points))
	if err != nil {
		d.fault(d.cellOf(total), "%v", err)
	}
	card := copyBoxes(d, written, rules)
	if len(d.faults) > 0 && (len(d.faults) > faults || !card.Full()) {
		return byTotal // a box that is missing may be one that was refused
	}
	if card.Filled() == 0 && hasTotal {
		if total.points == 0 {
			g.warnings.Add(d.cellOf(total).Faultf("%s has a total of 0. For someone who did not play, leave the cell blank.", written.name))
		}
		return byTotal
	}

	// A few rows of boxes that stand alone have strayed from their game, and with its total would count it twice.
	stray := d.layout.shape == rowPerBox && card.Filled() > 0 && 2*card.Filled() < len(rules.Boxes)
	card, missing := scratchOpenBoxes(card)
	if bonus, ok := written.find(heading{role: yahtzeeBonusRole}); ok {
		if card, err = card.WithYahtzeeBonus(int(bonus.points)); err != nil {
			d.fault(d.cellOf(bonus), "%v", err)
			return byTotal
		}
	}
	switch {
	case missing == "" || hasTotal && card.Totals().Total == int(total.points): // the total shows that the blanks are scratches
		g.compareSums(d, written, card.Totals())
		seat, _ := scoring.BoxesSeat(card) // it is full
		return seat
	case stray:
		d.fault(d.cellOf(written.entries[0]), "%s has only a few boxes in this game. Is the name or the game mistyped?", written.name)
	case hasTotal:
		g.warnings.Add(d.cellOf(total).Faultf("%s has nothing in %s, so only the total of %d was imported.", written.name, missing, total.points))
	default:
		d.fault(d.layout.cell(int(written.entries[0].row), d.layout.column(playerRole)),
			"%s has nothing in %s, and no total. Write 0 or a dash in a scratched box.", written.name, missing)
	}
	return byTotal
}

func copyBoxes(d *draft, written *draftSeat, rules *scoring.Rules) scoring.Card {
	card := rules.EmptyCard()
	for _, e := range written.entries {
		if e.heading.role != boxRole {
			continue
		}
		if next, err := card.With(boxUnder(rules, e.heading.box), int(e.points)); err != nil {
			d.fault(d.cellOf(e), "%v", err)
		} else {
			card = next
		}
	}
	return card
}

// scratchOpenBoxes also returns the label of the first box that was open.
func scratchOpenBoxes(card scoring.Card) (full scoring.Card, first string) {
	for place, box := range slices.Backward(card.Rules().Boxes) {
		if _, filled := card.At(place); !filled {
			card, _ = card.With(box.ID, 0) // any open box takes a 0
			first = box.Label
		}
	}
	return card, first
}

// compareSums warns where a card was added up wrongly. People count a section's total with its bonus or without.
func (g *gatherer) compareSums(d *draft, written *draftSeat, t scoring.Totals) {
	sums := map[role]struct {
		name  string
		right []int
	}{
		totalRole:      {"total", []int{t.Total}},
		upperBonusRole: {"upper bonus", []int{t.UpperBonus}},
		upperTotalRole: {"upper total", []int{t.Upper, t.Upper + t.UpperBonus}},
		lowerTotalRole: {"lower total", []int{t.Lower, t.Lower + t.YahtzeeBonus}},
	}
	grand, _ := written.find(totalHeading)
	for _, e := range written.entries {
		if e.heading.role == totalRole && e != grand && slices.Contains(append(sums[upperTotalRole].right, sums[lowerTotalRole].right...), int(e.points)) {
			continue // a section's total, under a plain label
		}
		if sum, ok := sums[e.heading.role]; ok && !slices.Contains(sum.right, int(e.points)) {
			g.warnings.Add(d.cellOf(e).Faultf("%s's %s is written as %d, but the boxes give %d. The boxes count.",
				written.name, sum.name, e.points, sum.right[0]))
		}
	}
}
