package sheet

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
	"dicepad/scoring/locale"
)

// A row for each game, and a column for each player:
//
//	Date        Mia  Noé
//	2021-05-14  206  263
var rowPerGame = &layout{claim: claimGameRows, read: readGameRows}

func claimGameRows(t *table) bool {
	given, names := t.all(is(scoresRole)), t.playerColumn()
	listsPlayers := names != nil && names.holdsText() && names.strength > 1
	if len(given) == 0 && (listsPlayers || len(t.all(is(boxRole))) >= scoring.Faces) {
		return false
	}
	players := slices.Concat(given, t.namedColumns())
	if len(players) == 0 {
		return false
	}
	if t.first(is(gameRole)) == nil {
		t.first(func(c *column) bool { return c.role == unknownRole && c.counts() }).assign(gameRole)
	}
	take(scoresRole, players...)
	return true
}

// namedColumns returns those that have numbers under a name, and asks about any whose numbers are unlike a player's.
func (t *table) namedColumns() []*column {
	headers := map[string]bool{}
	for _, c := range t.columns {
		headers[c.header.Text] = true
	}
	someHaveTotals := t.first((*column).holdsTotals) != nil
	named := t.all(func(c *column) bool {
		// Beside Ann, "Ann's total" and "Ann again" may be more about her.
		if firstWord, _, _ := strings.Cut(c.name, " "); firstWord != c.header.Text && headers[firstWord] {
			c.name = ""
		}
		isPlain := c.role == unknownRole || c.name != c.header.Text
		return !c.forced && c.name != "" && c.holdsNumbers() && !c.counts() && c.serials == 0 &&
			(isPlain || c.holdsTotals() || !someHaveTotals && c.role != gameRole)
	})
	if someHaveTotals && !slices.ContainsFunc(slices.Concat(named, t.all(is(scoresRole))), (*column).holdsTotals) {
		return nil // another column has the scores
	}
	someIsWorkedOut := false // of a sum and its parts, each follows from the others
	for _, c := range slices.Backward(named) {
		mayBeBoxes := c.oddNumbers >= scoring.Faces && c.firstNumber < lowestLikelyTotal // in another language
		switch {
		case c.oddNumbers > c.totals && (someHaveTotals || mayBeBoxes):
			c.ask(locale.Say("question.odd_numbers", c.caption()), "scores", "ignored")
		case someIsWorkedOut, len(named) < 3: // two players may well tie
		case t.closingLabel(c.header) != "" && t.isWorkedOut(c, named, tally.isAnyFigure),
			c.numbers > 1 && (t.isWorkedOut(c, named, tally.isSum) || t.isWorkedOut(c, named, tally.isSpread)):
			someIsWorkedOut = true
			c.ask(locale.Say("question.worked_out", c.caption()), "scores", "ignored")
		}
	}
	return named
}

// readGameRows reads a game from each row. A player's name is over their total, or in a column of its own.
func readGameRows(t *table) {
	names, totals := t.all(is(playerRole)), t.all(is(scoresRole))
	if names != nil {
		totals = inOrderOf(names, t.all(is(totalRole)))
	}
	winner := slices.IndexFunc(names, func(c *column) bool { return c.words.has("winner") })
	for row := range t.gameRows {
		// A remark in a row of its own is no game.
		isScore := func(c *column) bool {
			v := c.in(row)
			return !isNoTotal(v) && (v.Kind != grid.Text || t.hasKey(row) || len(row.Cells) > 1 || len(totals) == 1)
		}
		if !slices.ContainsFunc(totals, isScore) {
			continue // the sweep will name it
		}
		if t.lacksNumber(row) && !t.hasKey(row) {
			t.warn(t.place(row.Number, t.key[gameRole]), locale.Say("sheet.game_unnumbered"))
		}
		beatsWinner := func(c *column) bool { return asTotal(c.in(row)) > asTotal(totals[winner].in(row)) }
		if winner >= 0 && totals[winner].hasNumber(row) && slices.ContainsFunc(totals, beatsWinner) {
			t.warn(t.place(row.Number, names[winner]), locale.Say("sheet.winner_lower"))
		}
		d := t.startGame(row)
		for i, c := range totals {
			name, at := cmp.Or(c.name, c.header.Text), t.place(t.header.Number, c)
			if names != nil {
				name, at = use(row, names[i]).Text, t.place(row.Number, names[i])
			}
			if !isNoTotal(use(row, c)) {
				d.enter(d.addSeat(name, at), &totalHeading, row, c)
			} else if names != nil && names[i].in(row).Kind == grid.Text {
				t.warn(at, locale.Say("sheet.no_score", shorten(name)))
			}
		}
	}
}

// A row for each game, with a name and a total for each place or seat:
//
//	Date        Winner  Winning score  Loser  Losing score
//	2021-05-14  Noé     263            Mia    206
var pairs = &layout{claim: claimPairs, read: readGameRows}

func claimPairs(t *table) bool {
	names := t.all(func(c *column) bool {
		says := c.words.has("winner", "loser", "player", "name") && c.role != gameNameRole && c.role != rulesNameRole
		return c.forced && c.role == playerRole || !c.forced && c.holdsText() && says
	})
	totals := t.all(func(c *column) bool {
		says := c.words.has("score", "points", "total", "winner", "loser") && !is(subtotalRole, boxRole)(c)
		return c.forced && is(totalRole, pointsRole)(c) ||
			!c.forced && c.texts <= c.numbers && says && !c.words.has("figure", "bonus") && !isNameIn(names, c.name)
	})
	if len(names) < 2 || len(totals) < len(names) || !belongTogether(names, totals[:len(names)]) {
		if names, totals = t.pairsByContents(); len(names) < 2 {
			return false
		}
	}
	take(playerRole, names...)
	take(totalRole, totals[:len(names)]...)
	return true
}

// belongTogether reports that each name is followed by its total, or that each total says whose it is, as "Score 2".
func belongTogether(names, totals []*column) bool {
	alternate, qualified := true, true
	for i, total := range totals {
		alternate = alternate && names[i].index <= total.index && (i == 0 || totals[i-1].index <= names[i].index)
		qualified = qualified && (total.forced || total.words.has("winner", "loser", unknownWord))
	}
	return alternate || qualified
}

func isNameIn(columns []*column, name string) bool {
	const mostColumns = 20 // which bounds the work
	for _, c := range columns[:min(len(columns), mostColumns)] {
		for v := range c.distinct {
			if v.Text == name {
				return true
			}
		}
	}
	return false
}

// pairsByContents finds, in any language, columns of the same people's names that are each followed by numbers.
func (t *table) pairsByContents() (names, totals []*column) {
	for i, c := range t.columns[:len(t.columns)-1] {
		next := t.columns[i+1]
		if !c.forced && !next.forced && c.role <= ignoredRole && c.holdsNames() && next.holdsTotals() &&
			!isNameIn([]*column{c}, next.header.Text) {
			names, totals = append(names, c), append(totals, next)
		}
	}
	if len(names) > 1 {
		for v := range names[0].distinct {
			if names[1].distinct[v] > 0 {
				return names, totals
			}
		}
	}
	return nil, nil
}

// inOrderOf puts the totals in the order of the names, if their headers say whose each is.
func inOrderOf(names, totals []*column) []*column {
	whose := func(c *column) string {
		for _, word := range []string{"winner", "loser"} {
			if c.words.has(word) {
				return word
			}
		}
		return strings.TrimFunc(c.header.Text, func(r rune) bool { return !unicode.IsDigit(r) })
	}
	byWhose := map[string]*column{}
	for _, c := range totals {
		byWhose[whose(c)] = c
	}
	ordered := make([]*column, len(names))
	for i, c := range names {
		if ordered[i] = byWhose[whose(c)]; ordered[i] == nil {
			return totals
		}
		delete(byWhose, whose(c))
	}
	return ordered
}
