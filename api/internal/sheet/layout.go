package sheet

import (
	"iter"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
)

type shape int

const (
	rowPerPlayer shape = iota
	rowPerBox
	rowPerGame
)

const (
	// headRows is how far down a table its header is looked for.
	headRows   = 50
	maxColumns = 1000
)

// layout says what each column of a table holds.
type layout struct {
	table
	shape    shape
	header   row
	end      int          // the first row that is no part of it, if any
	headings []heading    // of each column; asideRole for one that is not used
	columns  map[role]int // the one column of each role but boxRole, and playerRole in rowPerGame
}

// column returns -1 if there is none, which row.cell reads as empty.
func (l *layout) column(r role) int {
	if column, ok := l.columns[r]; ok {
		return column
	}
	return -1
}

func (l *layout) has(r role) bool { return l.column(r) >= 0 }

// keyed reports whether the table says which game a row belongs to.
func (l *layout) keyed() bool { return l.has(dateRole) || l.has(gameRole) }

func (l *layout) cell(rowNumber, column int) domain.Cell {
	return domain.Cell{Sheet: l.name, Row: rowNumber, Column: l.header.cell(column)}
}

// body yields the rows under the header. It skips the header where files that were joined repeat it.
func (l *layout) body() iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		for r, err := range l.rows {
			if err == nil && len(r.cells) > maxColumns {
				err = tooLarge(say("sheet.too_wide", maxColumns))
			}
			if err == nil && r.number == l.end {
				return
			}
			if err == nil && (r.number <= l.header.number || slices.Equal(r.cells, l.header.cells)) {
				continue
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func firstRows(rows iter.Seq2[row, error]) (head []row, err error) {
	for r, err := range rows {
		if err != nil || len(head) == headRows {
			return head, err
		}
		head = append(head, row{r.number, r.cells[:min(len(r.cells), maxColumns)]})
	}
	return head, nil
}

// findLayout returns nil for a table that holds no games.
func findLayout(t table) (*layout, error) {
	head, err := firstRows(t.rows)
	if err != nil {
		return nil, err
	}
	var perGame *layout
	var bestFit int
	for i, header := range head {
		l, below := newLayout(t, header), head[i+1:]
		if l.count(gameColumnRole) > 1 {
			return nil, nil
		}
		if l.findShape(below) {
			if perGame != nil && perGame.keyed() && !l.keyed() {
				perGame.end = header.number // a table of totals under the games
				break
			}
			return l, nil
		}
		// Any row of text above values could head a column for each player. A title fits less well.
		namesPlayers := l.has(playerRole) && l.headings[l.column(playerRole)].strength > 0
		if len(below) == 0 || slices.ContainsFunc(header.cells, isValue) || namesPlayers {
			continue
		}
		fit := countIf(below[0].cells, isValue)
		if l.keyed() && fit > 0 {
			fit += maxColumns
		}
		if fit > bestFit && (perGame == nil || !perGame.keyed()) {
			perGame, bestFit = l, fit
			l.findDates(below)
		}
	}
	if perGame == nil {
		return nil, nil
	}
	if found, err := perGame.findPlayers(); err != nil || !found {
		return nil, err
	}
	return perGame, nil
}

func countIf[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

func (l *layout) count(r role) int {
	return countIf(l.headings, func(h heading) bool { return h.role == r })
}

// first returns the leftmost column whose header has a role, or -1.
func (l *layout) first(r role) int {
	return slices.IndexFunc(l.headings, func(h heading) bool { return h.role == r })
}

func newLayout(t table, header row) *layout {
	l := &layout{table: t, header: header, columns: map[role]int{}}
	for _, text := range header.cells {
		l.headings = append(l.headings, readHeader(text))
	}
	// With no column of players the headers are names, and Castle is someone's, whatever the rules.
	if len(t.rules) > 0 && l.first(playerRole) >= 0 {
		for column, text := range header.cells {
			l.headings[column] = t.readHeader(text)
		}
	}
	l.readInContext()
	l.ignoreTableBeside()
	for column, h := range l.headings {
		// Of two equal totals, the later is the grand one.
		if rival := l.column(h.role); rival < 0 || h.strength > l.headings[rival].strength ||
			h.strength == l.headings[rival].strength && h.role == totalRole {
			l.columns[h.role] = column
		}
	}
	return l
}

// readInContext settles the headers whose meaning depends on their neighbours.
func (l *layout) readInContext() {
	sixes := slices.IndexFunc(l.headings, func(h heading) bool { return h.box == "sixes" })
	for column := range l.headings {
		h := &l.headings[column]
		boxesFollow := slices.ContainsFunc(l.headings[column:], func(h heading) bool { return h.role == boxRole })
		afterSixes := sixes >= scoring.Faces-1 && column > sixes && column <= sixes+3 && boxesFollow
		lacksScores := l.first(totalRole) < 0 && l.first(scoreRole) < 0 && l.first(playerRole) >= 0
		switch {
		case h.role == totalRole && h.strength < 2 && afterSixes && (h.strength < 1 || l.count(totalRole) > 1):
			*h = heading{role: upperTotalRole}
		case h.role == upperBonusRole && column > l.first(upperBonusRole) && !afterSixes:
			*h = heading{role: yahtzeeBonusRole}
		case h.role == boxRole && l.count(boxRole) == 1 && lacksScores:
			*h = heading{role: scoreRole} // such as "Yahtzee score"
		}
	}
}

// ignoreTableBeside sets aside a table with a column of players that stands past an
// empty column, to the right of dated games with a column for each player.
func (l *layout) ignoreTableBeside() {
	gap, day := slices.Index(l.header.cells[min(1, len(l.headings)):], "")+1, l.first(dateRole)
	if day < 0 || day >= gap || l.first(playerRole) <= gap {
		return
	}
	if slices.ContainsFunc(l.headings[day:gap], func(h heading) bool { return h.role == unknownRole }) {
		for column := gap; column < len(l.headings); column++ {
			l.headings[column] = heading{role: asideRole}
		}
	}
}

// findShape recognises the two layouts that have a column of players.
func (l *layout) findShape(sample []row) bool {
	if !l.has(playerRole) || !l.has(scoreRole) && !l.has(totalRole) && !l.has(boxRole) {
		return false
	}
	l.findDates(sample)
	for column := range l.headings {
		hasBox := func(r row) bool { return l.namesBox(r.cell(column)) }
		// A player may be called Chance, and a game or a rule set anything.
		holdsNames := slices.ContainsFunc([]role{playerRole, gameNameRole, rulesRole, rulesNameRole},
			func(r role) bool { return l.column(r) == column })
		if !l.has(categoryRole) && !holdsNames && countIf(sample, hasBox) >= scoring.Faces {
			l.assign(column, categoryRole)
		}
	}
	if game := l.column(gameRole); game >= 0 {
		// Beside a box, a round is a turn. A bare number that never repeats numbers the rows.
		sameGame := func(a, b row) bool { return a.cell(game) == b.cell(game) }
		repeats := len(slices.CompactFunc(slices.Clone(sample), sameGame)) < len(sample)
		if strength := l.headings[game].strength; strength == 0 && l.has(categoryRole) || strength < 0 && !repeats {
			l.assign(game, asideRole)
		}
	}
	switch total, score := l.column(totalRole), l.column(scoreRole); {
	case l.has(categoryRole):
		if l.shape = rowPerBox; score < 0 && total >= 0 {
			l.assign(total, scoreRole)
		}
	case score >= 0 && (total < 0 || l.headings[total].strength < 1):
		l.assign(score, totalRole)
	case score >= 0:
		l.assign(score, asideRole)
	}
	for column, h := range l.headings {
		if h.role <= gameColumnRole || h.role != boxRole && l.column(h.role) != column {
			l.headings[column] = heading{role: asideRole}
		}
	}
	return true
}

func (l *layout) assign(column int, to role) {
	if from := l.headings[column].role; l.column(from) == column {
		delete(l.columns, from)
	}
	l.columns[to], l.headings[column] = column, heading{role: to}
}

// findDates takes a column that holds mostly dates for the date column, unless the one with that header has some.
func (l *layout) findDates(sample []row) {
	datesIn := func(column int) int {
		return countIf(sample, func(r row) bool {
			// In a text file, a number of that size is more likely an id.
			number, ok := parseNumber(r.cell(column))
			mayCountDays := l.name != "" || column == l.column(dateRole)
			return ok && isSerial(number) && mayCountDays || isWrittenDate(r.cell(column))
		})
	}
	if datesIn(l.column(dateRole)) > 0 {
		return
	}
	best := -1
	for column, h := range l.headings {
		candidate := slices.Contains([]role{unknownRole, asideRole, gameRole, dateRole}, h.role)
		if candidate && 2*datesIn(column) >= max(1, len(sample)) &&
			(best < 0 || h.strength > l.headings[best].strength) {
			best = column
		}
	}
	if best >= 0 {
		l.assign(best, dateRole)
	}
}
