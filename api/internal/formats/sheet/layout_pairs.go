package sheet

import (
	"strings"
	"unicode"
)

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
