package sheet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"dicepad/models"
	"dicepad/scoring"
)

// records checks each draft, and makes a game of it.
func (g *gatherer) records() (records []*models.Record, err error) {
	drafts := slices.DeleteFunc(g.drafts, (*draft).isEmpty)
	order := g.options.DateOrder
	if order == "" {
		if order, err = settleOrder(drafts); err != nil {
			return nil, err
		}
	}
	occurrences := map[string]int{}
	for i, d := range drafts {
		r := &models.Record{Source: d.layout.cell(d.row, -1)}
		r.Game.Game, r.PlayedOn = scoring.NewGame(g.rulesOf(d)), g.dayOf(d, order)
		if r.Name, err = models.CleanLabel(d.name); err != nil {
			g.warnings.Add(d.layout.cell(d.row, d.layout.column(gameNameRole)).Faultf("%v The game is imported without it.", err))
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
		slices.SortStableFunc(r.Faults, func(a, b models.Fault) int { return a.Row - b.Row })
		records, drafts[i] = append(records, r), nil
	}
	return records, nil
}

// fingerprint is the exported id of a game, or else its values and which occurrence of them it is.
// What goes into it must never change, or games that were imported before would be imported again.
func fingerprint(r *models.Record, label string, occurrences map[string]int) string {
	if models.IsID(label) {
		return label
	}
	results := make([]string, len(r.Seats))
	for i, seat := range r.Seats {
		results[i] = fmt.Sprintf("%s\t%d", models.NameKey(seat.Name), seat.Total())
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

func (g *gatherer) dayOf(d *draft, order DateOrder) models.Day {
	day := d.date.in(order)
	switch {
	case day == "" && d.date != (date{}):
		d.fault(d.dateCell(), "%.40q is not a date when date_order is %s.", d.dateText, order)
	case d.dateText == "" && d.layout.has(dateRole) && !models.IsID(d.label):
		g.warnOnce(d.dateCell(), "This game and any others with a blank date are imported without one. If a blank means the day above, fill it in.")
	case allTwoDigits.MatchString(d.dateText):
		g.warnOnce(d.dateCell(), "Dates such as %q were read with the year last, here as %s.", d.dateText, day)
	}
	return day
}

// rulesOf goes by the file, then by the option, and then by which rule set has the game's boxes.
func (g *gatherer) rulesOf(d *draft) *scoring.Rules {
	if d.rules != "" {
		rules, err := scoring.ParseRules(d.rules)
		if err != nil {
			d.fault(d.layout.cell(d.row, d.layout.column(rulesRole)), "%v", err)
		}
		return cmp.Or(rules, scoring.DefaultRules())
	}
	if g.options.Rules != nil {
		return g.options.Rules
	}
	if hasBoxesOf(scoring.DefaultRules(), d) {
		return scoring.DefaultRules()
	}
	for _, rules := range ruleSets {
		if hasBoxesOf(rules, d) {
			g.warnOnce(d.layout.cell(d.row, -1), "Games with the boxes of %s were imported under those rules.", rules.Name)
			return rules
		}
	}
	return scoring.DefaultRules()
}

// hasBoxesOf reports whether the rules have every box that the game's columns or rows name.
func hasBoxesOf(rules *scoring.Rules, d *draft) bool {
	foreign := func(h heading) bool {
		return h.role == boxRole && !slices.ContainsFunc(rules.Boxes, func(box scoring.BoxRule) bool { return box.ID == boxUnder(rules, h.box) })
	}
	return !slices.ContainsFunc(d.layout.headings, foreign) && !slices.ContainsFunc(d.seats, func(seat *draftSeat) bool {
		return slices.ContainsFunc(seat.entries, func(e entry) bool { return foreign(*e.heading) })
	})
}

// boxUnder lets any name of the box for five alike stand for the rule set's own, since people mix them up.
func boxUnder(rules *scoring.Rules, box scoring.Box) scoring.Box {
	if slices.ContainsFunc(ruleSets, func(other *scoring.Rules) bool { return other.FiveAlikeBox == box }) {
		return rules.FiveAlikeBox
	}
	return box
}

var ruleSets = scoring.RuleSets()
