package sheet

import (
	"cmp"

	"dicepad/api/internal/formats/grid"
)

// A row for each box of each player:
//
//	Game  Player  Box   Score
//	1     Mia     Ones  3
var rowPerBox = &layout{claim: claimBoxRows, read: readBoxRows}

func claimBoxRows(t *table) bool {
	names := t.namesColumn()
	boxes := t.first(func(c *column) bool { return c != names && t.holdsBoxNames(c) })
	if boxes == nil {
		boxes = t.first(func(c *column) bool { return c.role == boxNameRole && len(t.all(is(boxRole))) < 2 })
	}
	if names == nil || boxes == nil || names.role != playerRole && len(t.all((*column).mayHoldPoints)) > 1 {
		return false
	}
	total := t.strongest(is(totalRole))
	points := cmp.Or(t.strongest(is(pointsRole)), total, t.first((*column).mayHoldPoints))
	if points == nil || names.role != playerRole && len(names.distinct) > names.texts/2 {
		return false
	}
	take(playerRole, names)
	take(boxNameRole, boxes)
	take(pointsRole, points)
	for _, c := range t.all(func(c *column) bool { return c == total || c.role > totalRole }) {
		c.isClaimed = true
	}
	t.key[playerRole] = names
	for _, c := range t.all(is(gameRole)) {
		if c.words.has("round") { // beside a box, a round is a turn
			c.assign(ignoredRole)
		}
	}
	t.findGameColumn()
	return true
}

func readBoxRows(t *table) {
	boxes, points := t.first(is(boxNameRole)), t.first(is(pointsRole))
	sums := t.all(func(c *column) bool { return c.role > pointsRole })
	lines := map[*grid.Value]*heading{}
	var name string
	for row := range t.gameRows {
		label := boxes.in(row)
		if label.Kind == grid.Empty && points.in(row).Kind == grid.Empty {
			continue // the sweep will name it
		}
		if lines[label] == nil {
			lines[label] = new(t.inNamedRules(t.lineHeading(label)))
		}
		h := lines[label]
		name = cmp.Or(use(row, t.key[playerRole]).Text, name) // a merged cell has its text in its first row alone
		key := nameKey(name)
		d := t.draftFor(row, func(d *draft) bool {
			seat := d.seatOf(key)
			return seat != nil && h.role == boxRole && seat.find(h) != entry{}
		})
		seat := d.seatOf(key)
		if seat == nil {
			seat = d.addSeat(name, t.place(row.Number, t.key[playerRole]))
		}
		d.enterLine(seat, h, row, boxes, points)
		for _, c := range sums {
			d.enter(seat, &c.heading, row, c)
		}
	}
}
