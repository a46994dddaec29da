package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"dicepad/api/internal/formats/grid"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// draft is a game as its cells gave it, before it is checked.
type draft struct {
	*table
	row int // its first
	identity
	dateAt problem.Cell
	notes  []string
	tag    string

	seats []*draftSeat
	// idle are those who have only zeros.
	idle   []*draftSeat
	faults []problem.Fault
}

// draftSeat with no entries is someone who did not play.
type draftSeat struct {
	name    string
	key     string
	entries []entry
}

// entry is a number in a cell, and what it means. It is kept small: a file can have millions.
type entry struct {
	heading     *heading
	column      *column
	row, points int32
}

// These bound memory and time.
const (
	maxFaultsInAGame = 100
	// maxFaultsKept is for a file. Past it, a game keeps only the fault that has it refused.
	maxFaultsKept = 10_000
	// maxEntries is more than any card has lines.
	maxEntries = 150
)

func (t *table) newDraft(row int, date *grid.Value, dateAt problem.Cell) *draft {
	d := &draft{table: t, row: row, identity: identity{date: date}, dateAt: dateAt}
	t.drafts, t.someDated = append(t.drafts, d), t.someDated || !isNoDate(date)
	return d
}

func (d *draft) placeOf(e entry) problem.Cell { return d.place(int(e.row), e.column) }

func (d *draft) takesFaults() bool {
	return len(d.faults) == 0 || len(d.faults) < maxFaultsInAGame && d.faultsKept < maxFaultsKept
}

func (d *draft) fault(at problem.Cell, message locale.Message) {
	again := func(other problem.Fault) bool { return other.Cell == at && other.Message.ID == message.ID }
	if d.takesFaults() && !slices.ContainsFunc(d.faults, again) {
		d.faults = append(d.faults, at.Fault(message))
		d.faultsKept++
	}
}

// setIdleAside leaves only those who played. A card with no point on it was not played, unless dicepad wrote it.
func (d *draft) setIdleAside() {
	d.seats = slices.DeleteFunc(d.seats, func(seat *draftSeat) bool {
		hasPoints := slices.ContainsFunc(seat.entries, func(e entry) bool { return e.points != 0 })
		isIdle := len(seat.entries) > 0 && !hasPoints && !domain.IsID(d.label)
		if isIdle {
			d.warn(d.placeOf(seat.entries[0]), locale.Say("sheet.no_score", seat.name))
			d.idle = append(d.idle, seat)
		}
		return isIdle || len(seat.entries) == 0
	})
}

func (d *draft) isEmpty() bool { return len(d.faults)+len(d.seats) == 0 }

// shorten keeps a long cell that stands in many rows from costing its length each time. Too long stays too long.
func shorten(text string) string {
	const longest = 400
	if len(text) <= longest {
		return text
	}
	return fmt.Sprintf("%.*s", longest, text)
}

func nameKey(text string) string { return domain.NameKey(unescape(shorten(text))) }

// seatOf returns nil for someone who is not in the game.
func (d *draft) seatOf(key string) *draftSeat {
	if i := slices.IndexFunc(d.seats, func(seat *draftSeat) bool { return seat.key == key }); i >= 0 {
		return d.seats[i]
	}
	return nil
}

// addSeat seats the player whose name stands at a place.
func (d *draft) addSeat(text string, at problem.Cell) *draftSeat {
	key := nameKey(text)
	if seat := d.seatOf(key); seat != nil {
		d.fault(at, locale.Say("sheet.player_twice", seat.name))
		return &draftSeat{}
	}
	name, err := domain.CleanPlayerName(unescape(shorten(text)))
	if err != nil {
		d.fault(at, problem.MessageOf(err))
	}
	if d.sheet.GuessedEncoding && strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		d.warnAbout(name, at, locale.Say("sheet.encoding_guessed", name))
	}
	seat := &draftSeat{name: name, key: key}
	if d.results++; len(d.seats) <= scoring.MaxSeats { // one too many is enough to have the game refused
		d.seats = append(d.seats, seat)
	}
	return seat
}

func (s *draftSeat) hasBoxes() bool {
	return slices.ContainsFunc(s.entries, func(e entry) bool { return e.heading.role == boxRole })
}

// find returns the last entry of a kind, or the zero one. On a card, the grand total comes after the others.
func (s *draftSeat) find(h *heading) entry {
	for _, e := range slices.Backward(s.entries) {
		if e.heading.role == h.role && e.heading.box == h.box {
			return e
		}
	}
	return entry{}
}

var totalHeading = heading{role: totalRole}

// isNoTotal reports a cell of someone who did not play. A total cannot be scratched.
func isNoTotal(v *grid.Value) bool { return v.IsBlank() || v.Kind == grid.Scratch }

// lowestLikelyTotal is far below what anyone scores, and above what they count.
const lowestLikelyTotal = 30

// asTotal reads 2.000 as thousands, but not 263.000.
func asTotal(v *grid.Value) float64 {
	if v.Thousands > 0 && v.Number < lowestLikelyTotal {
		return float64(v.Thousands)
	}
	return v.Number
}

// enter notes the number in a cell, as what the heading says that it is.
func (d *draft) enter(seat *draftSeat, h *heading, row grid.Row, c *column) {
	v := use(row, c)
	if v.IsBlank() || h.role == totalRole && isNoTotal(v) {
		return
	}
	points, isWhole := v.Whole()
	if isWhole && v.Marked {
		d.warn(d.place(row.Number, c), locale.Say("sheet.marked", v.Text, points))
	}
	if h.role == totalRole && v.Thousands > 0 {
		points = int(asTotal(v))
	}
	earlier, isScore := seat.find(h), isWhole || v.Kind == grid.Scratch
	switch again := earlier != (entry{}); {
	case !isScore && !d.takesFaults():
	case v.Kind == grid.Broken:
		d.fault(d.place(row.Number, c), locale.Say("sheet.formula"))
	case !isScore:
		d.fault(d.place(row.Number, c), locale.Say("sheet.not_a_number", shorten(v.Text)))
	case again && int(earlier.points) == points && (h.role != boxRole || int(earlier.row) == row.Number):
		// A total may stand on each of its player's rows.
	case again && h.role == boxRole || len(seat.entries) == maxEntries:
		d.fault(d.place(row.Number, c), locale.Say("sheet.box_twice", seat.name, cmp.Or(int(earlier.row), d.row)))
	default:
		seat.entries = append(seat.entries, entry{h, c, int32(row.Number), int32(points)})
	}
}

// enterLine is enter for a number whose meaning stands beside it.
func (d *draft) enterLine(seat *draftSeat, h *heading, row grid.Row, labels, points *column) {
	switch {
	case h.holdsPoints():
		use(row, labels)
		d.enter(seat, h, row, points)
	case h.role != ignoredRole && !use(row, points).IsBlank():
		d.fault(d.place(row.Number, labels), locale.Say("sheet.not_a_box", shorten(use(row, labels).Text)))
	}
}
