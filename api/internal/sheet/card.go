package sheet

import (
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// seatOf makes a result of one player's cells. If they cannot be one, the draft gets the faults.
func (g *gatherer) seatOf(d *draft, written *draftSeat, rules *scoring.Rules) scoring.Seat {
	faults := len(d.faults)
	total, hasTotal := written.find(totalHeading)
	byTotal, err := scoring.TotalSeat(rules, int(total.points))
	if err != nil {
		d.fault(d.cellOf(total), domain.MessageOf(err))
	}
	card := copyBoxes(d, written, rules)
	if len(d.faults) > 0 && (len(d.faults) > faults || !card.Full()) {
		return byTotal // a box that is missing may be one that was refused
	}
	if card.Filled() == 0 && hasTotal {
		if total.points == 0 {
			g.warn(d.cellOf(total), say("sheet.zero_total", written.name))
		}
		return byTotal
	}

	// A few rows of boxes that stand alone have strayed from their game, and with its total would count it twice.
	stray := d.layout.shape == rowPerBox && card.Filled() > 0 && 2*card.Filled() < len(rules.Boxes)
	card, missing := scratchOpenBoxes(card)
	if bonus, ok := written.find(heading{role: yahtzeeBonusRole}); ok {
		if card, err = card.WithYahtzeeBonus(int(bonus.points)); err != nil {
			d.fault(d.cellOf(bonus), domain.MessageOf(err))
			return byTotal
		}
	}
	blanksAreScratches := hasTotal && card.Totals().Total == int(total.points)
	switch {
	case missing == "" || blanksAreScratches:
		g.compareSums(d, written, card.Totals())
		seat, _ := scoring.BoxesSeat(card) // it is full
		return seat
	case stray:
		d.fault(d.cellOf(written.entries[0]), say("sheet.few_boxes", written.name))
	case hasTotal:
		g.warn(d.cellOf(total), say("sheet.only_total", written.name, missing, total.points))
	default:
		d.fault(d.layout.cell(int(written.entries[0].row), d.layout.column(playerRole)),
			say("sheet.box_missing", written.name, missing))
	}
	return byTotal
}

func copyBoxes(d *draft, written *draftSeat, rules *scoring.Rules) scoring.Card {
	card := rules.CardToCopy()
	for _, e := range written.entries {
		if e.heading.role != boxRole {
			continue
		}
		if next, err := card.With(boxUnder(rules, e.heading.box), int(e.points)); err != nil {
			d.fault(d.cellOf(e), domain.MessageOf(err))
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
	upper, lower := []int{t.Upper, t.Upper + t.UpperBonus}, []int{t.Lower, t.Lower + t.YahtzeeBonus}
	right := map[role][]int{
		totalRole: {t.Total}, upperBonusRole: {t.UpperBonus}, upperTotalRole: upper, lowerTotalRole: lower,
	}
	grand, _ := written.find(totalHeading)
	for _, e := range written.entries {
		points := int(e.points)
		if e.heading.role == totalRole && e != grand && slices.Contains(slices.Concat(upper, lower), points) {
			continue // a section's total, under a plain label
		}
		if sums, ok := right[e.heading.role]; ok && !slices.Contains(sums, points) {
			g.warn(d.cellOf(e), wrongSum(e.heading.role, written.name, points, sums[0]))
		}
	}
}

func wrongSum(sum role, player string, written, right int) scoring.Message {
	switch sum {
	case upperBonusRole:
		return say("sum.upper_bonus", player, written, right)
	case upperTotalRole:
		return say("sum.upper_total", player, written, right)
	case lowerTotalRole:
		return say("sum.lower_total", player, written, right)
	default:
		return say("sum.total", player, written, right)
	}
}
