package sheet

import (
	"strconv"
	"strings"
)

// Which game a row belongs to.

func (w *walk) dateIn(r row) (text string, d date) {
	if text = r.cell(w.column(dateRole)); isBlank(text) || isScratch(text) || text == "?" {
		return "", date{}
	}
	d, known := w.dates[text]
	if !known {
		d = calendar{w.options.ThisYear, w.from1904}.read(text)
		w.dates[text] = d
	}
	return text, d
}

// label is what the game column calls a row's game. One that names the rules tells no games apart.
func (w *walk) label(r row) string {
	label := r.cell(w.column(gameRole))
	if number, ok := parsePoints(label); ok {
		return strconv.Itoa(int(number))
	}
	if namesGuessableRules(label) {
		return ""
	}
	return strings.ToLower(label)
}

// draftFor finds the game that a row belongs to. repeats reports whether a game already has what the row brings.
func (w *walk) draftFor(r row, repeats func(*draft) bool) *draft {
	label := w.label(r)
	dateText, day := w.dateIn(r)
	// A blank label or date carries on from the row above.
	same := func(text, above string) bool { return text == "" || strings.EqualFold(text, above) }
	if d := w.current; d != nil && same(label, d.label) && (dateText == "" || day == d.date) &&
		same(r.cell(w.column(rulesRole)), d.rules.rules) && same(unescape(r.cell(w.column(gameNameRole))), d.name) {
		if label != "" || !repeats(d) {
			if dateText == "" && d.dateText != "" && d.label == "" {
				w.warnOnce(w.cell(r.number, w.column(dateRole)), say("sheet.date_carried_on"))
			}
			return d
		}
	} else if d := w.byLabel[gameKey{label, day}]; label != "" && d != nil && !repeats(d) {
		w.current = d // the rows are sorted by something else
		return d
	}
	if label == "" && w.byLabel[gameKey{label, day}] != nil && day != w.current.date {
		w.warnOnce(w.cell(r.number, w.column(dateRole)),
			say("sheet.day_split"))
	}
	d := w.start(r)
	w.byLabel[gameKey{label, day}] = d
	return d
}

func (w *walk) start(r row) *draft {
	d := &draft{layout: w.layout, row: r.number, dateRow: r.number, label: w.label(r)}
	d.name = unescape(r.cell(w.column(gameNameRole)))
	d.rules = w.rulesIn(r)
	if d.rules.rules == "" && d.label == "" {
		d.rules.rules = r.cell(w.column(gameRole))
	}
	if d.dateText, d.date = w.dateIn(r); d.dateText != "" && d.date == (date{}) {
		d.fault(d.dateCell(), say("sheet.not_a_date", d.dateText))
	}
	w.current, w.drafts = d, append(w.drafts, d)
	return d
}
