package sheet

import (
	"cmp"
	"math"
	"slices"

	"dicepad/scoring"
)

// survey is what one column holds, in a table that may have a column for each player.
type survey struct {
	numbers, texts int
	counting       int // numbers that are one more than the count of those above
	summing        int // numbers that are the sum of two or more others in their row
}

// holdsTotals is false for a column of remarks, of game numbers, or of each game's sum.
func (s survey) holdsTotals() bool {
	counts := s.numbers >= 3 && s.counting >= s.numbers
	sums := s.numbers >= 2 && s.summing >= s.numbers
	return s.numbers > 0 && s.numbers >= s.texts && !counts && !sums
}

// findPlayers takes each column of totals under a name for a player's.
func (l *layout) findPlayers() (found bool, err error) {
	l.shape = rowPerGame
	names := make([]string, len(l.headings))
	for column := range names {
		names[column] = l.nameOver(column)
	}
	surveys, boxRows := make([]survey, len(names)), 0
	for r, err := range l.body() {
		if err != nil {
			return false, err
		}
		surveyRow(r, names, surveys)
		if r.number < l.header.number+headRows && slices.ContainsFunc(r.cells, l.namesBox) {
			boxRows++
		}
	}
	// A copy of a paper card has this shape too, and so has a table of boxes with no column of players.
	if boxRows >= scoring.Faces || l.count(boxRole) >= scoring.Faces {
		return false, nil
	}

	for column, h := range l.headings {
		switch label := slices.Contains([]role{dateRole, gameRole, gameNameRole, rulesRole}, h.role); {
		case names[column] != "" && surveys[column].holdsTotals():
			l.headings[column], found = heading{role: playerRole, owner: names[column]}, true
		case !label || l.column(h.role) != column:
			l.headings[column] = heading{role: asideRole}
		}
	}
	return found, nil
}

// nameOver returns the name in a column's header, or "".
// Chance is also a name, SS someone's initials, and so is Ann in "Ann's score".
func (l *layout) nameOver(column int) string {
	h := l.headings[column]
	name := cmp.Or(h.owner, l.header.cells[column])
	named := h.role == unknownRole || h.role == boxRole && (h.box == "chance" || len(name) == 2) ||
		h.owner != "" && !slices.Contains(l.header.cells, h.owner)
	if !named || isScratch(name) || isValue(name) {
		return ""
	}
	return name
}

func surveyRow(r row, names []string, surveys []survey) {
	numbers := map[int]float64{}
	sum := 0.0
	for column, cell := range r.cells[:min(len(r.cells), len(names))] {
		if number, ok := parseNumber(cell); ok && names[column] != "" {
			s := &surveys[column]
			if s.numbers++; number == float64(s.numbers) {
				s.counting++
			} else {
				numbers[column], sum = number, sum+number
			}
		} else if !isBlank(cell) && !isScratch(cell) && !summaryLabel.MatchString(cell) {
			surveys[column].texts++
		}
	}
	for column, number := range numbers {
		if len(numbers) > 2 && math.Abs(2*number-sum) < 0.5 {
			surveys[column].summing++
		}
	}
}

// namesBox leaves out five alike, which is also the name of the game.
func (l *layout) namesBox(cell string) bool {
	return !l.namesRules(cell) && len(cell) > 2 && !isValue(cell) && l.readHeader(cell).role == boxRole
}
