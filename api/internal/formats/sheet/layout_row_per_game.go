package sheet

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
	"dicepad/scoring/locale"
)

// A row for each game, and a column for each player:
//
//	Date        Mia  Noé
//	2021-05-14  206  263
var rowPerGame = &layout{claim: claimGameRows, read: readGameRows}

// highestBox is the most that a box of Yahtzee or Yatzy holds.
const highestBox = 50

func claimGameRows(t *table) bool {
	given := t.all(is(scoresRole))
	names := t.playerColumn()
	listsPlayers := names != nil && names.holdsText() && names.strength > 1
	boxes := countIf(t.columns, func(c *column) bool { return c.role == boxRole && !c.isPlainName() })
	if len(given) == 0 && (listsPlayers || boxes >= scoring.Faces) {
		return false
	}
	players := slices.Concat(given, t.guessPlayers())
	for _, c := range players {
		c.assign(scoresRole)
	}
	if len(players) == 0 {
		return false
	}
	if t.first(is(gameRole)) == nil {
		t.first(func(c *column) bool { return c.role == unknownRole && c.counts() }).assign(gameRole)
	}
	t.keepOnly(players...)
	return true
}

// guessPlayers returns the columns that hold someone's totals. What they hold counts for more than their headers.
func (t *table) guessPlayers() []*column {
	headers := map[string]bool{}
	for _, c := range t.columns {
		headers[c.header.Text] = true
	}
	t.markExtendedNames(headers)
	candidates := t.all(func(c *column) bool {
		return !c.forced && c.holdsNumbers() && !c.counts() && c.mayBeName() && (c.owner == "" || !headers[c.owner]) &&
			(c.role != dateRole || c.serials == 0)
	})
	typical := typicalMean(candidates)
	derived := t.derived(candidates)
	// Beside a column that says it has the scores, small numbers are ids and seats.
	declared := t.first(func(c *column) bool {
		return is(totalRole, pointsRole)(c) && !c.mayBeName() && c.mean() >= lowestLikelyTotal
	}) != nil
	return slices.DeleteFunc(candidates, func(c *column) bool {
		// How many times larger or smaller than the typical score a player's may be.
		const near, far, veryFar = 2, 5, 10
		ratio := max(c.mean()/typical, typical/c.mean())
		switch {
		case derived[c], c.mean() < lowestLikelyTotal && (declared || !c.isPlainName() && typical == 0):
			return true
		case typical == 0:
			return false
		case c.isPlainName():
			outOfRange := c.mean() < lowestLikelyTotal || c.mean() > float64(scoring.DefaultRules().HighestTotal())
			return c.numbers > 1 && ratio > far && outOfRange && (c.mean() > typical || ratio > veryFar)
		default:
			return ratio > near
		}
	})
}

// markExtendedNames finds the headers that begin with another's name. Beside Ann, "Ann upper" is nobody.
func (t *table) markExtendedNames(headers map[string]bool) {
	owners := map[string]bool{}
	for _, c := range t.columns {
		owners[c.owner] = true
	}
	for _, c := range t.columns {
		first, _, more := strings.Cut(c.header.Text, " ")
		c.extendsName = more && c.owner == "" && (headers[first] || owners[first])
		c.neverName = c.neverName || c.extendsName && c.holdsPoints()
	}
}

// isPlainName reports a header that is nothing but a name, or a name's score.
func (c *column) isPlainName() bool {
	tooHighForABox := c.role == boxRole && c.mean() > highestBox && !c.words.has("yahtzee")
	return c.owner != "" || c.rare || tooHighForABox ||
		c.role == unknownRole && !c.extendsName && (len(c.words) == 0 || c.words.only(unknownWord))
}

// mayBeName is also true of Jo Best, Won and Chance, though not of Total or Average.
func (c *column) mayBeName() bool {
	if c.header.Kind != grid.Text && c.header.Kind != grid.Absent || c.role == gameColumnRole ||
		c.neverName || c.words.has("figure") {
		return false
	}
	return c.isPlainName() || c.words.has(unknownWord) && !c.words.has("score", "points", "total", "bonus") ||
		!c.words.has("score", "points", "total", "sum", "subtotal", "bonus", "number", "date", "stamp", "yahtzee")
}

// typicalMean is what the columns under plain names score, or 0 if there are none.
func typicalMean(columns []*column) float64 {
	var means []float64
	for _, c := range columns {
		if c.isPlainName() && c.mean() > 0 {
			means = append(means, c.mean())
		}
	}
	if len(means) == 0 {
		return 0
	}
	const usualTotal = 220
	return slices.MinFunc(means, func(a, b float64) int {
		return cmp.Compare(math.Abs(math.Log(a/usualTotal)), math.Abs(math.Log(b/usualTotal)))
	})
}

// derived finds the columns that are worked out from the others in their row: under
// a name only a sum, and under a header such as Best or Max also the best, the worst or the mean.
func (t *table) derived(columns []*column) map[*column]bool {
	hits, likeFigures := map[*column]int{}, map[*column]bool{}
	for _, c := range columns {
		likeFigures[c] = !c.isPlainName() || t.isClosingWord(c.header)
	}
	for row := range t.body() {
		var named, all tally
		for _, c := range columns {
			if v := c.in(row); v.Kind == grid.Number {
				if all = all.with(v.Number); !likeFigures[c] {
					named = named.with(v.Number)
				}
			}
		}
		for _, c := range columns {
			v := c.in(row)
			sumsOthers := all.count > 2 && all.isSum(2*v.Number) || named.count > 2 && named.isSum(2*v.Number)
			isFigure := likeFigures[c] && named.count > 0 && named.isAnyFigure(v.Number)
			if v.Kind == grid.Number && (sumsOthers || isFigure) {
				hits[c]++
			}
		}
	}
	found := map[*column]bool{}
	for c, count := range hits {
		// The more like a name the header is, the more rows it takes to rule out chance.
		enough := 2
		if c.isPlainName() && likeFigures[c] {
			enough = 3
		} else if !c.isPlainName() && !c.words.has(unknownWord) {
			enough = 1
		}
		found[c] = count == c.numbers && count >= enough
	}
	return found
}

func readGameRows(t *table) {
	w, players := t.walk(), t.all(is(scoresRole))
	for row := range w.gameRows() {
		// A remark in a row of its own is no game.
		isScore := func(c *column) bool {
			v := c.in(row)
			return !isNoTotal(v) && (v.Kind != grid.Text || t.hasKey(row) || len(row.Cells) > 1 || len(players) == 1)
		}
		if !slices.ContainsFunc(players, isScore) {
			continue // the sweep will name it
		}
		if t.lacksNumber(row) && !t.hasKey(row) {
			t.warn(t.place(row.Number, t.key.game), locale.Say("sheet.game_unnumbered"))
		}
		d := w.start(row)
		for _, c := range players {
			if !isNoTotal(use(row, c)) {
				seat := d.addSeat(cmp.Or(c.owner, c.header.Text), t.place(t.header.Number, c))
				d.enter(seat, &totalHeading, row, c)
			}
		}
	}
}
