package sheet

import (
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
	drafts := slices.DeleteFunc(r.drafts, (*draft).isEmpty)
	order := r.options.DateOrder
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
	t := d.table
	record := &domain.Record{Source: t.place(d.row, nil)}
	record.Table, record.PlayedOn = scoring.NewGame(d.rulesOf()), d.day(order)
	var err error
	if record.Name, err = domain.CleanLabel(d.name); err != nil {
		t.warn(t.place(d.row, t.key.gameName), locale.Say("sheet.name_dropped", problem.MessageOf(err)))
	}
	if record.Note, err = domain.CleanNote(strings.Join(d.notes, "\n")); err != nil {
		t.warn(t.place(d.row, t.key.note), locale.Say("sheet.name_dropped", problem.MessageOf(err)))
	}
	for _, written := range d.seats {
		if len(written.entries) > 0 {
			seat := d.result(written, record.Rules)
			seat.Player, seat.Name = written.name, written.name
			record.Seats = append(record.Seats, seat)
		}
	}
	if record.Faults = d.faults; len(d.faults) > 0 {
		record.Seats = nil
		slices.SortStableFunc(record.Faults, func(a, b problem.Fault) int { return a.Row - b.Row })
	}
	return record
}

// fingerprints has a second for a game whose rules were told from the sheet: release 1 took it for Yahtzee.
func (d *draft) fingerprints(record *domain.Record, occurrences map[string]int) []string {
	prints := []string{fingerprint(record, record.Rules, d.label, occurrences)}
	told := d.rules.rules == "" && d.table.options.Rules == nil && !slices.Contains(common, record.Rules)
	if told && !domain.IsID(d.label) {
		prints = append(prints, fingerprint(record, scoring.DefaultRules(), d.label, occurrences))
	}
	return prints
}

// fingerprint is the exported id of a game, or else its values and which occurrence of them it is.
// What goes into it must never change, or games that were imported before would be imported again.
func fingerprint(r *domain.Record, rules *scoring.Rules, label string, occurrences map[string]int) string {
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
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s\n%s", rules.ID, r.PlayedOn, strings.Join(results, "\n")))
	values := fmt.Sprintf("%x", sum[:16])
	occurrences[values]++
	return fmt.Sprintf("%s-%d", values, occurrences[values])
}
