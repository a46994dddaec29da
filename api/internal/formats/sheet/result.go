package sheet

import (
	"cmp"
	"slices"

	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// result makes a result of one player's cells. If they cannot be one, the draft gets the faults.
func (d *draft) result(written *draftSeat, rules *scoring.Rules) scoring.Seat {
	faults := len(d.faults)
	total := written.find(&totalHeading)
	hasTotal := total != entry{}
	byTotal, err := scoring.TotalSeat(rules, int(total.points))
	if err != nil {
		d.fault(d.placeOf(total), problem.MessageOf(err))
	}
	card := d.copyBoxes(written, rules)
	if len(d.faults) > 0 && (len(d.faults) > faults || !card.Full()) {
		return byTotal // a box that is missing may be one that was refused
	}
	if card.Filled() == 0 && hasTotal {
		if i := slices.IndexFunc(written.entries, func(e entry) bool { return e != total }); i >= 0 {
			d.warn(d.placeOf(written.entries[i]), locale.Say("sheet.sums_without_boxes"))
		}
		return byTotal
	}

	// A few rows of boxes that stand alone have strayed from their game, and with its total would count it twice.
	stray := d.layout == rowPerBox && card.Filled() > 0 && 2*card.Filled() < len(rules.Boxes)
	card, missing := scratchOpenBoxes(card)
	if bonus := written.find(&heading{role: yahtzeeBonusRole}); bonus != (entry{}) {
		if card, err = card.WithYahtzeeBonus(int(bonus.points)); err != nil {
			d.fault(d.placeOf(bonus), problem.MessageOf(err))
			return byTotal
		}
	}
	blanksAreScratches := hasTotal && card.Totals().Total == int(total.points)
	switch {
	case missing.ID == "" || blanksAreScratches:
		d.compareSums(written, card.Totals())
		seat, _ := scoring.BoxesSeat(card) // it is full
		return seat
	case stray:
		d.fault(d.placeOf(written.entries[0]), locale.Say("sheet.few_boxes", written.name))
	case hasTotal:
		d.warn(d.placeOf(total), locale.Say("sheet.only_total", written.name, missing, total.points))
	default:
		at := d.place(int(written.entries[0].row), cmp.Or(d.key[playerRole], written.entries[0].column))
		d.fault(at, locale.Say("sheet.box_missing", written.name, missing))
	}
	return byTotal
}

func (d *draft) copyBoxes(written *draftSeat, rules *scoring.Rules) scoring.Card {
	card := rules.CardToCopy()
	for _, e := range written.entries {
		if e.heading.role != boxRole {
			continue
		}
		box := cmp.Or(d.boxUnder(rules, e.heading), e.heading.box)
		if next, err := card.With(box, int(e.points)); err != nil {
			d.fault(d.placeOf(e), problem.MessageOf(err))
		} else {
			card = next
		}
	}
	return card
}

// scratchOpenBoxes also returns the title of the first box that was open.
func scratchOpenBoxes(card scoring.Card) (full scoring.Card, first locale.Message) {
	for place, box := range slices.Backward(card.Rules().Boxes) {
		if _, filled := card.At(place); !filled {
			card, _ = card.With(box.ID, 0) // any open box takes a 0
			first = box.Title()
		}
	}
	return card, first
}

// compareSums warns where a card was added up wrongly. People count a section's total with its bonus or without.
func (d *draft) compareSums(written *draftSeat, t scoring.Totals) {
	upper, lower := []int{t.Upper, t.Upper + t.UpperBonus}, []int{t.Lower, t.Lower + t.YahtzeeBonus}
	either := slices.Concat(upper, lower)
	grand := written.find(&totalHeading)
	for _, e := range written.entries {
		switch h, points, name := e.heading, int(e.points), written.name; {
		case h.role == upperBonusRole && points != t.UpperBonus:
			d.warn(d.placeOf(e), locale.Say("sum.upper_bonus", name, points, t.UpperBonus))
		case h.role == subtotalRole && h.words.has("lower") && !slices.Contains(lower, points):
			d.warn(d.placeOf(e), locale.Say("sum.lower_total", name, points, t.Lower))
		case h.role == subtotalRole && h.words.has("upper") && !slices.Contains(upper, points),
			h.role == subtotalRole && !slices.Contains(either, points):
			d.warn(d.placeOf(e), locale.Say("sum.upper_total", name, points, t.Upper))
		// A section's total may stand under a plain label.
		case h.role == totalRole && points != t.Total && (e == grand || !slices.Contains(either, points)):
			d.warn(d.placeOf(e), locale.Say("sum.total", name, points, t.Total))
		}
	}
}
