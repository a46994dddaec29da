package sheet

import (
	"cmp"
	"iter"
	"slices"

	"dicepad/models"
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

func (l *layout) cell(rowNumber, column int) models.Cell {
	return models.Cell{Sheet: l.name, Row: rowNumber, Column: l.header.cell(column)}
}

// body yields the rows under the header. It skips the header where files that were joined repeat it.
func (l *layout) body() iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		for r, err := range l.rows {
			if err == nil && len(r.cells) > maxColumns {
				err = tooLarge("A sheet may have at most %d columns.", maxColumns)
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
	for i, header := range head {
		l := newLayout(t, header)
		if l.findShape() {
			l.findDates(head[i+1:])
			return l, nil
		}
		// Any row of text above values could head a column for each player. One that names a date or game is likelier.
		overValues := i+1 < len(head) && slices.ContainsFunc(head[i+1].cells, isValue) && !slices.ContainsFunc(header.cells, isValue)
		if overValues && !l.has(playerRole) && (perGame == nil || l.keyed() && !perGame.keyed()) {
			perGame = l
			l.findDates(head[i+1:])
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

func newLayout(t table, header row) *layout {
	l := &layout{table: t, header: header, columns: map[role]int{}}
	for column, text := range header.cells {
		h := readHeader(text)
		l.headings = append(l.headings, h)
		// Of two equal totals, the later is the grand one.
		if rival := l.column(h.role); rival < 0 || h.strength > l.headings[rival].strength ||
			h.strength == l.headings[rival].strength && h.role == totalRole {
			l.columns[h.role] = column
		}
	}
	return l
}

// findShape recognises the two layouts that have a column of players.
func (l *layout) findShape() bool {
	if !l.has(playerRole) || !l.has(scoreRole) && !l.has(totalRole) && !l.has(boxRole) {
		return false
	}
	if l.has(categoryRole) {
		l.shape = rowPerBox
		if game := l.column(gameRole); game >= 0 && l.headings[game].strength == 0 {
			delete(l.columns, gameRole) // here a round is a turn
		}
		if !l.has(scoreRole) {
			l.reassign(totalRole, scoreRole)
		}
	} else if total := l.column(totalRole); total < 0 || l.has(scoreRole) && l.headings[total].strength < 1 {
		l.reassign(scoreRole, totalRole)
	} else {
		delete(l.columns, scoreRole)
	}
	for column, h := range l.headings {
		if h.role == unknownRole || h.role != boxRole && l.column(h.role) != column {
			l.headings[column] = heading{role: asideRole}
		}
	}
	return true
}

func (l *layout) reassign(from, to role) {
	if column := l.column(from); column >= 0 {
		l.columns[to], l.headings[column].role = column, to
		delete(l.columns, from)
	}
}

// findDates takes a column that holds mostly dates for the date column, if no header names one.
func (l *layout) findDates(sample []row) {
	for column, h := range l.headings {
		if l.has(dateRole) || h.role != unknownRole && h.role != asideRole && h.role != gameRole {
			continue
		}
		dates := 0
		for _, r := range sample {
			// In a text file, a number of that size is more likely an id.
			if number, ok := parseNumber(r.cell(column)); ok && isSerial(number) && l.name != "" || isWrittenDate(r.cell(column)) {
				dates++
			}
		}
		if 2*dates >= len(sample) && dates > 0 {
			if l.column(h.role) == column {
				delete(l.columns, h.role)
			}
			l.columns[dateRole], l.headings[column] = column, heading{role: dateRole}
		}
	}
}

// findPlayers takes each column of numbers under a name for a player's totals.
func (l *layout) findPlayers() (found bool, err error) {
	l.shape = rowPerGame
	numbers, texts, boxRows := make([]int, len(l.headings)), make([]int, len(l.headings)), 0
	for r, err := range l.body() {
		if err != nil {
			return false, err
		}
		for column, cell := range r.cells[:min(len(r.cells), len(l.headings))] {
			if _, ok := parseNumber(cell); ok {
				numbers[column]++
			} else if !isBlank(cell) && !isScratch(cell) && !summaryLabel.MatchString(cell) {
				texts[column]++
			}
		}
		if r.number < l.header.number+headRows && slices.ContainsFunc(r.cells, namesBox) {
			boxRows++
		}
	}
	// A copy of a paper card has this shape too, and so has a table of boxes with no column of players.
	boxColumns := len(slices.DeleteFunc(slices.Clone(l.headings), func(h heading) bool { return h.role != boxRole }))
	if boxRows >= scoring.Faces || boxColumns >= scoring.Faces {
		return false, nil
	}

	for column, h := range l.headings {
		// Chance is also a name, and so is Ann in "Ann's score".
		name := cmp.Or(h.owner, l.header.cells[column])
		isName := (h.role == unknownRole || h.box == "chance" || h.owner != "" && !slices.Contains(l.header.cells, h.owner)) &&
			name != "" && !isScratch(name) && !isValue(name)
		switch label := slices.Contains([]role{dateRole, gameRole, gameNameRole, rulesRole}, h.role); {
		case isName && numbers[column] > 0 && numbers[column] >= texts[column]:
			l.headings[column], found = heading{role: playerRole, owner: name}, true
		case !label || l.column(h.role) != column:
			l.headings[column] = heading{role: asideRole}
		}
	}
	return found, nil
}

// namesBox leaves out five alike, which is also the name of the game.
func namesBox(cell string) bool {
	_, err := scoring.ParseRules(cell)
	return err != nil && !isValue(cell) && readHeader(cell).role == boxRole
}
