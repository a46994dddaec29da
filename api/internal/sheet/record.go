package sheet

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// records checks each draft, and makes a game of it.
func (g *gatherer) records() (records []*domain.Record, err error) {
	drafts := slices.DeleteFunc(g.drafts, (*draft).isEmpty)
	order := g.options.DateOrder
	if order == "" {
		if order, err = settleOrder(drafts); err != nil {
			return nil, err
		}
	}
	occurrences := map[string]int{}
	for i, d := range drafts {
		r := &domain.Record{Source: d.layout.cell(d.row, -1), FromSheet: true}
		r.Game.Game, r.PlayedOn = scoring.NewGame(g.rulesOf(d)), g.dayOf(d, order)
		if r.Name, err = domain.CleanLabel(d.name); err != nil {
			at := d.layout.cell(d.row, d.layout.column(gameNameRole))
			g.warn(at, say("sheet.name_dropped", domain.MessageOf(err)))
		}
		for _, written := range d.seats {
			if len(written.entries) > 0 {
				seat := g.seatOf(d, written, r.Rules)
				seat.Player, seat.Name = written.name, written.name
				r.Seats = append(r.Seats, seat)
			}
		}
		if r.Faults = d.faults; len(r.Faults) == 0 {
			r.Fingerprints = []string{fingerprint(r, d.label, occurrences)}
		} else {
			r.Seats = nil
		}
		slices.SortStableFunc(r.Faults, func(a, b domain.Fault) int { return a.Row - b.Row })
		records, drafts[i] = append(records, r), nil
	}
	return records, nil
}

// fingerprint is the exported id of a game, or else its values and which occurrence of them it is.
// What goes into it must never change, or games that were imported before would be imported again.
func fingerprint(r *domain.Record, label string, occurrences map[string]int) string {
	if domain.IsID(label) {
		return label
	}
	results := make([]string, len(r.Seats))
	for i, seat := range r.Seats {
		results[i] = fmt.Sprintf("%s\t%d", domain.NameKey(seat.Name), seat.Total())
		// A day and totals are enough to know a game in any layout. With no day, the boxes help to tell games apart.
		for place := 0; r.PlayedOn == "" && place < seat.Card.Filled(); place++ {
			points, _ := seat.Card.At(place)
			results[i] += fmt.Sprint(" ", points)
		}
	}
	slices.Sort(results)
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s\n%s", r.Rules.ID, r.PlayedOn, strings.Join(results, "\n")))
	values := fmt.Sprintf("%x", sum[:16])
	occurrences[values]++
	return fmt.Sprintf("%s-%d", values, occurrences[values])
}

func (g *gatherer) dayOf(d *draft, order DateOrder) domain.Day {
	day := d.date.in(order)
	switch {
	case day == "" && d.date != (date{}):
		d.fault(d.dateCell(), say("sheet.not_in_date_order", d.dateText, order))
	case d.dateText == "" && d.layout.has(dateRole) && !domain.IsID(d.label):
		g.warnOnce(d.dateCell(), say("sheet.blank_date"))
	case allTwoDigits.MatchString(d.dateText):
		g.warnOnce(d.dateCell(), say("sheet.year_last", d.dateText, day))
	}
	return day
}
