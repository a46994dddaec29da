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
	// Beside several columns of scores, names under no known header are more likely hosts or winners.
	guessed, others := names.role != playerRole, countIf(t.columns, func(c *column) bool {
		return c != total && (c.mayHoldPoints() || c.owner != "") && c.mean() >= lowestLikelyTotal
	})
	if boxes < 2 && (total == nil || guessed && (others > 0 || len(names.distinct) < 2 && !total.holdsPoints())) {
		return false
	}

	kept := []*column{names, total}
	for i, c := range t.columns {
		if c.heading = *headings[i]; c != total && c.holdsPoints() && !is(scoresRole, pointsRole, totalRole)(c) {
			kept, t.possible = append(kept, c), t.narrow(t.possible, &c.heading)
		}
	}
	names.assign(playerRole)
	if t.key.player = names; total != nil {
		total.heading = heading{role: totalRole}
	}
	t.keepOnly(kept...)
	t.findGameColumn()
	return true
}

// totalColumn returns nil if there is none. The headings are the columns' own, read in context.
func (t *table) totalColumn(headings []*heading, boxes int) (best *column) {
	// Total beats Score, which beats Sum. Of two that are equal, the later is the grand one.
	rank := func(h *heading) int {
		if h.role == pointsRole {
			return h.strength + 1
		}
		return 3 * h.strength
	}
	var bestRank int
	for i, h := range headings {
		c := t.columns[i]
		isTotal := (h.role == totalRole || h.role == pointsRole) && (c.numbers > 0 || c.texts == 0 || c.forced)
		if isTotal && (best == nil || rank(h) >= bestRank) {
			best, bestRank = c, rank(h)
		}
	}
	// A total that starts as the score and then outgrows it is a running one.
	if score := t.strongest(is(pointsRole)); score != nil && best != nil && !best.forced && boxes == 0 &&
		best.firstNumber == score.firstNumber && best.sum > score.sum+float64(score.numbers*lowestLikelyTotal) {
		return score
	}
	if best != nil || boxes > 1 {
		return best
	}
	// One column of numbers is the scores, be it headed "Yahtzee" or in any language.
	candidates := t.all(func(c *column) bool { return c.mayHoldPoints() || c.role == boxRole && c.holdsNumbers() })
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, func(c *column) bool { return c.mean() < lowestLikelyTotal })
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	return nil
}

func readPlayerRows(t *table) {
	w, points := t.walk(), t.all((*column).holdsPoints)
	for row := range w.gameRows() {
		name, at := t.key.player.in(row), t.place(row.Number, t.key.player)
		played := slices.ContainsFunc(points, func(c *column) bool { return !isNoTotal(c.in(row)) })
		if name.Kind == grid.Empty && (!played || !t.hasKey(row)) {
			continue // the sweep will name it
		}
		key := nameKey(use(row, t.key.player).Text)
		d := w.draftFor(row, func(d *draft) bool { return d.seatOf(key) != nil })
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
