package sheet

import (
	"cmp"
	"slices"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// A copy of the paper card. Its columns are the players of one game, or the games of one player:
//
//	2021-05-14  Mia  Noé        Mia    Game 1  Game 2
//	Ones        3    2          Ones   3       1
//
// Cards may stand side by side, and under each other.
var paperCard = &layout{claim: claimCard, read: readCards}

func claimCard(t *table) bool {
	labels := t.all(t.holdsBoxNames)
	scores := t.all(func(c *column) bool {
		isHeaded := c.name != "" || c.headsGame() || c.header.Kind == grid.Number
		return c.role == scoresRole || !c.forced && c.holdsNumbers() && isHeaded
	})
	if len(labels) == 0 || len(scores) == 0 {
		return false
	}
	// What stands to the left of the labels counts only on a card that is written from right to left.
	isLeft := func(c *column) bool { return c.index < labels[0].index }
	if countIf(scores, isLeft) < len(scores) {
		scores = slices.DeleteFunc(scores, isLeft)
	}
	take(boxNameRole, labels...)
	take(scoresRole, scores...)
	t.hasGamesAcross = true
	return true
}

// card is a column of labels, and the columns of scores beside it.
type card struct {
	*table
	labels *column
	scores []*column
}

func readCards(t *table) {
	cards := []*card{{table: t, labels: t.first(is(boxNameRole))}}
	for _, c := range t.all(is(boxNameRole, scoresRole)) {
		if last := cards[len(cards)-1]; c.role == scoresRole {
			last.scores = append(last.scores, c)
		} else if c != last.labels {
			cards = append(cards, &card{table: t, labels: c})
		}
	}
	for _, c := range cards {
		if len(c.scores) > 0 {
			c.read()
		}
	}
}

// read takes the first box, where it comes again, for the start of another card with the same header.
func (c *card) read() {
	var lines []grid.Row
	var firstBox, date *grid.Value
	var dateAt problem.Cell
	for row := range c.body {
		label := c.labels.in(row)
		if label.Kind == grid.Day || label == firstBox {
			if firstBox != nil {
				c.readLines(lines, date, dateAt)
				date = grid.Nothing
			}
			lines, firstBox = nil, nil
		}
		if label.Kind == grid.Day {
			date, dateAt = use(row, c.labels), c.place(row.Number, c.labels)
		} else if lines = append(lines, row); firstBox == nil && c.lineHeading(label).role == boxRole {
			firstBox = label
		}
	}
	c.readLines(lines, date, dateAt)
}

// readLines reads one card. With no date of its own, each game has that over its columns.
func (c *card) readLines(lines []grid.Row, date *grid.Value, dateAt problem.Cell) {
	headings := make([]*heading, len(lines))
	for i, row := range lines {
		headings[i] = new(c.lineHeading(c.labels.in(row)))
		// The printed card has a line for ticks, and one under it for their points.
		if i > 0 && c.labels.in(row).Kind == grid.Empty && headings[i-1].role == yahtzeeBonusRole {
			headings[i] = headings[i-1]
		}
	}
	c.readInContext(headings)
	for _, h := range headings {
		c.possible = c.narrow(c.possible, h)
	}
	var d *draft
	for i, s := range c.scores {
		if !c.goesOn() || !slices.ContainsFunc(lines, s.hasNumber) {
			continue
		}
		name, at := cmp.Or(s.name, s.header.Text), c.place(c.header.Number, s)
		switch {
		case s.header.Kind != grid.Text && s.header.Kind != grid.Absent || c.headingOf(s.header).role == gameColumnRole:
			name = c.holder()
			if d = c.sharedGame(s, name); name == "" {
				d.fault(at, locale.Say("sheet.card_unnamed"))
				continue
			}
		case d == nil || d.seatOf(nameKey(name)) != nil:
			d = c.newGame(c.scores[i:], lines[0].Number)
			if date != nil {
				d.date, d.dateAt = date, dateAt
			}
		}
		seat := d.addSeat(name, at)
		for line, row := range lines {
			// A line with neither a meaning nor a number is a caption, which the sweep will name.
			if h := headings[line]; h.holdsPoints() || c.labels.in(row).Kind != grid.Empty && s.hasNumber(row) {
				d.enterLine(seat, h, row, c.labels, s)
			}
		}
	}
}

// newGame starts one for the players from the first of these columns on.
func (c *card) newGame(scores []*column, row int) *draft {
	last := scores[len(scores)-1].index
	if again := slices.IndexFunc(scores[1:], func(s *column) bool { return s.header == scores[0].header }); again >= 0 {
		last = scores[again].index
	}
	date, at := c.dateOver(min(c.labels.index, last), max(c.labels.index, last))
	return c.newDraft(row, date, at)
}

// sharedGame returns the game of a column on one player's card. "Game 2" on the cards of the others is the same one.
func (c *card) sharedGame(s *column, holder string) *draft {
	date, at := c.dateOver(c.labels.index, s.index)
	if date.IsBlank() {
		date, at = c.dateOver(s.index, c.scores[len(c.scores)-1].index)
	}
	label := fold(shorten(s.header.Text))
	key, undated := gameKey{label: label, date: date.Date}, gameKey{label: label}
	if d := c.byKey[key]; d == nil || d.seatOf(nameKey(holder)) != nil {
		c.byKey[key] = c.newDraft(c.header.Number, date, at)
		c.byKey[undated] = c.byKey[key] // the cards that follow need not repeat the day
	}
	return c.byKey[key]
}
