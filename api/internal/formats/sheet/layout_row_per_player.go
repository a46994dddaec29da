package sheet

import (
	"slices"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring/locale"
)

// A row for each player in each game:
//
//	Date        Player  Ones  …  Total
//	2021-05-14  Mia     3     …  206
var rowPerPlayer = &layout{claim: claimPlayerRows, read: readPlayerRows}

func claimPlayerRows(t *table) bool {
	names := t.namesColumn()
	if names == nil || t.first(func(c *column) bool { return c.forced && c.role == scoresRole }) != nil {
		return false
	}
	headings := make([]*heading, len(t.columns))
	for i, c := range t.columns {
		headings[i] = new(c.heading)
	}
	t.readInContext(headings)
	boxes := countIf(headings, func(h *heading) bool { return h.role == boxRole })
	total := t.totalColumn(headings, boxes)
	// Beside several players' columns, other names are those of hosts or winners.
	isPlayers := func(c *column) bool { return c != total && c.name != "" && c.holdsTotals() }
	isUnsure := names.strength < 2 && (names.role != playerRole || total != nil && total.name != "")
	if boxes < 2 && (total == nil || isUnsure && t.first(isPlayers) != nil) {
		return false
	}
	if boxes < 2 && names.role != playerRole && !total.forced && total.name != "" {
		if len(names.distinct) < 2 {
			return false
		}
		if len(names.distinct) == names.texts || !t.repeats(t.first(is(dateRole, gameRole))) {
			names.ask(locale.Say("question.names", names.caption(), total.title()), "player", "ignored")
		}
	}

	if boxes < 2 && !total.holdsPoints() && countIf(t.columns, (*column).mayLoseTotals) > 1 {
		total.ask(locale.Say("question.total", total.caption()), "total", "ignored")
	}

	for i, c := range t.columns {
		if c.heading = *headings[i]; c == total {
			c.heading, c.isClaimed = heading{role: totalRole, forced: c.forced, strength: c.strength}, true
		} else if c.role == boxRole || c.role > totalRole {
			c.isClaimed, t.possible = true, t.narrow(t.possible, &c.heading)
		}
	}
	take(playerRole, names)
	t.key[playerRole] = names
	t.findGameColumn()
	return true
}

// totalColumn returns nil if there is none. The headings are the columns' own, read in context.
func (t *table) totalColumn(headings []*heading, boxes int) (best *column) {
	strongest := vague // of two that are equal, the later is the grand one
	for i, h := range headings {
		c := t.columns[i]
		isTotal := (h.role == totalRole || h.role == pointsRole) && (c.numbers > 0 || c.texts == 0 || c.forced)
		if isTotal && h.strength >= strongest {
			best, strongest = c, h.strength
		}
	}
	if best != nil || boxes > 1 {
		return best
	}
	// Otherwise it is the last column of totals, be it headed "Yahtzee" or in any language.
	numbers := t.all(func(c *column) bool { return c.mayHoldPoints() || c.role == boxRole && c.holdsNumbers() })
	for _, c := range numbers {
		if c.holdsTotals() || len(numbers) == 1 {
			best = c
		}
	}
	return best
}

func readPlayerRows(t *table) {
	points := t.all((*column).holdsPoints)
	for row := range t.gameRows {
		name, at := t.key[playerRole].in(row), t.place(row.Number, t.key[playerRole])
		played := slices.ContainsFunc(points, func(c *column) bool { return !isNoTotal(c.in(row)) })
		if name.Kind == grid.Empty && (!played || !t.hasKey(row)) {
			continue // the sweep will name it
		}
		key := nameKey(name.Text)
		d := t.draftFor(row, func(d *draft) bool { return d.seatOf(key) != nil })
		seat := d.addSeat(name.Text, at)
		for _, c := range points {
			if use(row, c); played { // nobody scratches a whole card
				d.enter(seat, &c.heading, row, c)
			}
		}
		if !played {
			t.warn(at, locale.Say("sheet.no_score", seat.name))
		}
	}
}
