package sheet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// records checks each draft, and makes a game of it.
func (r *reader) records() (records []*domain.Record, err error) {
	for _, d := range r.drafts {
		d.setIdleAside()
		d.date = r.dateIn(d.date) // a game's number may follow it
	}
	drafts, order := slices.DeleteFunc(r.drafts, (*draft).isEmpty), r.options.DateOrder
	if order == "" {
		if order, err = settleOrder(drafts); err != nil {
			return nil, err
		}
	}
	occurrences := map[string]int{}
	for i, d := range drafts {
		if !r.goesOn() {
			return nil, r.stopped
		}
		record := d.record(order)
		if len(record.Faults) == 0 {
			record.Fingerprints = d.fingerprints(record, occurrences)
		}
		records, drafts[i] = append(records, record), nil
	}
	return records, nil
}

func (d *draft) record(order DateOrder) *domain.Record {
	record := &domain.Record{Source: d.place(d.row, nil)}
	record.Table, record.PlayedOn = scoring.NewGame(d.rulesOf()), d.day(order)
	var err error
	if record.Name, err = domain.CleanLabel(d.name); err != nil {
		d.warn(d.place(d.row, d.key[gameNameRole]), locale.Say("sheet.name_dropped", problem.MessageOf(err)))
	}
	if record.Tag, err = domain.CleanLabel(d.tag); err != nil {
		d.warn(d.place(d.row, d.key[tagRole]), locale.Say("sheet.name_dropped", problem.MessageOf(err)))
	}
	if record.Note, err = domain.CleanNote(strings.Join(d.notes, "\n")); err != nil {
		d.warn(d.place(d.row, d.key[noteRole]), locale.Say("sheet.name_dropped", problem.MessageOf(err)))
	}
	for _, written := range d.seats {
		seat := d.result(written, record.Rules)
		seat.Player, seat.Name = written.name, written.name
		record.Seats = append(record.Seats, seat)
	}
	if record.Faults = d.faults; len(d.faults) > 0 {
		record.Seats = nil
		slices.SortStableFunc(record.Faults, func(a, b problem.Fault) int { return a.Row - b.Row })
	}
	return record
}

// fingerprints has further ones for a game that an earlier release stored otherwise:
// as Yahtzee though the sheet tells its rules, or with players who have only zeros.
func (d *draft) fingerprints(record *domain.Record, occurrences map[string]int) []string {
	if domain.IsID(d.label) {
		return []string{d.label}
	}
	seatings, ruleSets := [][]scoring.Seat{record.Seats}, []*scoring.Rules{record.Rules}
	if len(d.idle) > 0 {
		seatings = append(seatings, slices.Concat(record.Seats, d.idleSeats(record.Rules)))
	}
	told := d.rules.rules == "" && d.options.Rules == nil && record.Rules != scoring.DefaultRules()
	if told && (d.toldByTitle() || !slices.Contains(common, record.Rules)) {
		ruleSets = append(ruleSets, scoring.DefaultRules())
	}
	var prints []string
	for _, seats := range seatings {
		for _, rules := range ruleSets {
			prints = append(prints, fingerprint(rules, record.PlayedOn, seats, occurrences))
		}
	}
	return prints
}

func (d *draft) idleSeats(rules *scoring.Rules) (seats []scoring.Seat) {
	card, _ := scratchOpenBoxes(rules.CardToCopy())
	for _, written := range d.idle {
		seat, _ := scoring.TotalSeat(rules, 0) // any rule set allows 0, and the card is full
		if written.hasBoxes() {
			seat, _ = scoring.BoxesSeat(card)
		}
		seat.Name = written.name
		seats = append(seats, seat)
	}
	return seats
}

// fingerprint is a game's values, and which occurrence of them it is.
// What goes into it must never change, or games that were imported before would be imported again.
func fingerprint(rules *scoring.Rules, day domain.Day, seats []scoring.Seat, occurrences map[string]int) string {
	results := make([]string, len(seats))
	for i, seat := range seats {
		results[i] = fmt.Sprintf("%s\t%d", domain.NameKey(seat.Name), seat.Total())
		// A day and totals are enough to know a game in any layout. With no day, the boxes help to tell games apart.
		for place := 0; day == "" && place < seat.Card.Filled(); place++ {
			points, _ := seat.Card.At(place)
			results[i] += fmt.Sprint(" ", points)
		}
	}
	slices.Sort(results)
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s\n%s", rules.ID, day, strings.Join(results, "\n")))
	values := fmt.Sprintf("%x", sum[:16])
	occurrences[values]++
	return fmt.Sprintf("%s-%d", values, occurrences[values])
}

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
