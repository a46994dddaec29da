package sheet

import (
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// draft is a game as its rows gave it, before it is checked.
type draft struct {
	layout *layout
	row    int    // its first
	label  string // in the game column
	name   string
	rules  rulesCells

	date     date
	dateText string
	dateRow  int

	seats  []*draftSeat
	faults []domain.Fault
}

// draftSeat with no entries is someone who did not play.
type draftSeat struct {
	name    string
	key     string
	entries []entry
	written float64 // with a column for each player: the cell, which in a row of averages is not whole
}

// entry is a number in a cell. It is kept small: a file can have millions.
type entry struct {
	heading     *heading
	row, column int32
	points      int32
}

func (d *draft) dateCell() domain.Cell { return d.layout.cell(d.dateRow, d.layout.column(dateRole)) }

func (d *draft) cellOf(e entry) domain.Cell { return d.layout.cell(int(e.row), int(e.column)) }

// maxFaultsInAGame bounds memory. A reply lists no more.
const maxFaultsInAGame = 100

func (d *draft) fault(at domain.Cell, message scoring.Message) {
	if len(d.faults) < maxFaultsInAGame {
		d.faults = append(d.faults, at.Fault(message))
	}
}

func (d *draft) seatOf(key string) *draftSeat {
	if i := slices.IndexFunc(d.seats, func(seat *draftSeat) bool { return seat.key == key }); i >= 0 {
		return d.seats[i]
	}
	return nil
}

func (d *draft) isEmpty() bool {
	played := func(seat *draftSeat) bool { return len(seat.entries) > 0 }
	return len(d.faults) == 0 && !slices.ContainsFunc(d.seats, played)
}

// find returns the last entry of a kind: on a card, the grand total comes after the others.
func (s *draftSeat) find(h heading) (entry, bool) {
	for _, e := range slices.Backward(s.entries) {
		if e.heading.role == h.role && e.heading.box == h.box {
			return e, true
		}
	}
	return entry{}, false
}
