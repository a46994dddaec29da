package sheet

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// These bound memory, and are far above any family's history.
const (
	maxGames = 50_000
	maxCells = 3_000_000
)

// gatherer sorts the rows of a file into drafts.
type gatherer struct {
	options  Options
	drafts   []*draft
	cells    int
	warnings domain.Faults
	warned   map[string]bool
}

// warnOnce is for a warning that would otherwise come on row after row.
func (g *gatherer) warnOnce(at domain.Cell, message scoring.Message) {
	if !g.warned[at.Sheet+message.ID] {
		g.warned[at.Sheet+message.ID] = true
		g.warn(at, message)
	}
}

func (g *gatherer) warn(at domain.Cell, message scoring.Message) { g.warnings.Add(at.Fault(message)) }

// walk is the state of the way down one table.
type walk struct {
	*gatherer
	*layout
	current    *draft
	player     string // of the row above
	inSummary  bool   // the row above was one of sums or averages
	byLabel    map[gameKey]*draft
	categories map[string]*heading
	dates      map[string]date
}

type gameKey struct {
	label string
	date  date
}

func (g *gatherer) gather(l *layout) error {
	for column, h := range l.headings {
		if at := l.cell(l.header.number, column); h.role == asideRole && at.Column != "" {
			g.warn(at, say("sheet.column_unused", at.Column))
		}
	}
	if l.end != 0 {
		g.warn(l.cell(l.end, -1), say("sheet.second_table"))
	}
	w := &walk{
		gatherer: g, layout: l,
		byLabel: map[gameKey]*draft{}, categories: map[string]*heading{}, dates: map[string]date{},
	}
	first := len(g.drafts)
	for r, err := range l.body() {
		if err != nil {
			return err
		}
		w.readRow(r)
		if g.cells += len(r.cells); len(g.drafts) > maxGames || g.cells > maxCells {
			return tooLarge(say("sheet.too_large", maxGames, maxCells))
		}
	}
	if l.shape == rowPerGame {
		g.drafts = append(g.drafts[:first], g.withoutSummaries(g.drafts[first:])...)
	}
	return nil
}

func (w *walk) readRow(r row) {
	if w.inSummary = w.isSummary(r); w.inSummary {
		return
	}
	hasPoints := false
	for column, cell := range r.cells {
		if cell != "" && w.header.cell(column) == "" && column != w.column(dateRole) {
			w.warnOnce(w.cell(r.number, column), say("sheet.no_header"))
		}
		if column < len(w.headings) && w.holdsPoints(w.headings[column]) {
			hasPoints = hasPoints || !isBlank(cell)
		}
	}
	switch {
	case w.shape == rowPerGame && hasPoints:
		w.readGameRow(r)
	case w.shape != rowPerGame && (hasPoints || r.cell(w.column(playerRole)) != ""):
		w.readPlayerRow(r)
	}
}

func (w *walk) holdsPoints(h heading) bool {
	return h.role >= scoreRole || w.shape == rowPerGame && h.role == playerRole
}

// isSummary reports a row that is labelled as sums, averages or the like.
func (w *walk) isSummary(r row) bool {
	day, game := r.cell(w.column(dateRole)), r.cell(w.column(gameRole))
	for _, label := range []string{day, game} {
		if !isValue(label) && (summaryLabel.MatchString(label) || extremeLabel.MatchString(label)) && !isValue(day) {
			return true
		}
	}
	if day != "" || game != "" || w.shape == rowPerBox && r.cell(w.column(categoryRole)) != "" {
		return false
	}
	if w.inSummary && w.shape == rowPerPlayer && w.keyed() { // its label carries on
		return true
	}
	first := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	return summaryLabel.MatchString(r.cells[first]) || w.shape == rowPerGame && extremeLabel.MatchString(r.cells[first])
}

func (w *walk) readGameRow(r row) {
	d := w.start(r)
	for column := range w.headings {
		// A total cannot be scratched, so here a dash is someone who did not play.
		if cell := r.cell(column); w.headings[column].role == playerRole && !isBlank(cell) && !isScratch(cell) {
			seat := w.seat(d, w.headings[column].owner, w.cell(w.header.number, column))
			seat.written, _ = parseNumber(cell)
			w.enter(d, seat, &totalHeading, r, column)
		}
	}
}

var totalHeading = heading{role: totalRole}

func (w *walk) readPlayerRow(r row) {
	name, at := r.cell(w.column(playerRole)), w.cell(r.number, w.column(playerRole))
	category := w.category(r)
	switch {
	case name != "":
		w.player = name
	case r.cell(w.column(categoryRole)) != "": // a merged cell has its text in its first row alone
		name = w.player
	case r.cell(w.column(dateRole)) == "" && r.cell(w.column(gameRole)) == "":
		w.warn(at, say("sheet.no_player"))
		return
	}

	d := w.draftFor(r, func(d *draft) bool {
		seat := d.seatOf(domain.NameKey(unescape(name)))
		if seat == nil || w.shape == rowPerPlayer {
			return seat != nil
		}
		_, again := seat.find(*category)
		return again && category.role == boxRole
	})
	seat := w.seat(d, name, at)
	if w.shape == rowPerPlayer && w.onlyDashes(r) {
		return
	}
	for column := range w.headings {
		switch h := &w.headings[column]; {
		case h.role == scoreRole && category.role >= boxRole:
			w.enter(d, seat, category, r, column)
		case h.role == scoreRole && !isBlank(r.cell(column)):
			d.fault(w.cell(r.number, w.column(categoryRole)), say("sheet.not_a_box", r.cell(w.column(categoryRole))))
		case h.role >= boxRole:
			w.enter(d, seat, h, r, column)
		}
	}
}

// onlyDashes reports someone who did not play. Nobody scratches a whole card.
func (w *walk) onlyDashes(r row) bool {
	for column, h := range w.headings {
		if cell := r.cell(column); h.role >= scoreRole && !isBlank(cell) && !isScratch(cell) {
			return false
		}
	}
	return true
}

func (w *walk) category(r row) *heading {
	text := r.cell(w.column(categoryRole))
	if w.categories[text] == nil {
		h := w.readHeader(text)
		if h.role == scoreRole {
			h.role = totalRole
		}
		w.categories[text] = &h
	}
	return w.categories[text]
}

func (w *walk) seat(d *draft, text string, at domain.Cell) *draftSeat {
	text = unescape(text)
	key := domain.NameKey(text)
	seat := d.seatOf(key)
	if seat != nil {
		if w.shape != rowPerBox {
			d.fault(at, say("sheet.player_twice", seat.name))
		}
		return seat
	}
	name, err := domain.CleanPlayerName(text)
	if err != nil {
		d.fault(at, domain.MessageOf(err))
	}
	seat = &draftSeat{name: name, key: key}
	if len(d.seats) <= scoring.MaxSeats { // one too many is enough to have the game refused
		d.seats = append(d.seats, seat)
	}
	return seat
}

// enter notes the number in a cell.
func (w *walk) enter(d *draft, seat *draftSeat, h *heading, r row, column int) {
	text := r.cell(column)
	if isBlank(text) || isScratch(text) && h.role == totalRole {
		return
	}
	if h.role == totalRole {
		text = largeTotal.ReplaceAllString(norm.NFKC.String(text), "$1$2")
	}
	points, ok := parsePoints(text)
	if !ok && !isScratch(text) {
		d.fault(w.cell(r.number, column), say("sheet.not_a_number", text))
		return
	}
	switch earlier, again := seat.find(*h); {
	case again && earlier.points == points && (h.role != boxRole || earlier.row == int32(r.number)):
		// A total may stand on each of its player's rows.
	case again && h.role == boxRole:
		d.fault(w.cell(r.number, column), say("sheet.box_twice", seat.name, earlier.row))
	default:
		seat.entries = append(seat.entries, entry{h, int32(r.number), int32(column), points})
	}
}
