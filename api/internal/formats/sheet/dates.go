package sheet

import (
	"regexp"
	"strings"
	"time"

	"dicepad/api/internal/formats/grid"
	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// DateOrder says how to read a date such as 02/03/2019. The zero value leaves it to the file.
type DateOrder string

const (
	dayFirst   DateOrder = "dmy"
	monthFirst DateOrder = "mdy"
)

// ParseDateOrder reads dmy or mdy.
func ParseDateOrder(text string) (DateOrder, error) {
	if order := DateOrder(strings.ToLower(text)); order == dayFirst || order == monthFirst {
		return order, nil
	}
	return "", problem.Invalid.New("sheet.date_order", text)
}

// settles returns the only order in which a cell is a date, if there is just one.
func settles(d grid.Date) DateOrder {
	switch {
	case d.DayFirst != "" && d.MonthFirst == "":
		return dayFirst
	case d.DayFirst == "" && d.MonthFirst != "":
		return monthFirst
	default:
		return ""
	}
}

// settleOrder finds the order of a file's dates, and refuses to guess it.
func settleOrder(drafts []*draft) (DateOrder, error) {
	witnesses := map[DateOrder]*draft{}
	for _, d := range drafts {
		if date := d.date.Date; date.DayFirst != date.MonthFirst && witnesses[settles(date)] == nil {
			witnesses[settles(date)] = d
		}
	}
	switch days, months, either := witnesses[dayFirst], witnesses[monthFirst], witnesses[""]; {
	case days != nil && months != nil:
		message := locale.Say("sheet.dates_disagree", months.date.Text, days.date.Text, days.dateAt.Row)
		return "", domain.RefuseImport(months.dateAt.Fault(message))
	case months != nil:
		return monthFirst, nil
	case days == nil && either != nil:
		date := either.date
		message := locale.Say("sheet.date_ambiguous", date.Text, date.Date.DayFirst, date.Date.MonthFirst)
		return "", domain.RefuseImport(either.dateAt.Fault(message))
	default:
		return dayFirst, nil
	}
}

// A year could as well come first in 19-03-02, so that reading is reported.
var allTwoDigits = regexp.MustCompile(`^\d\d-\d\d-\d\d\b`)

func (d *draft) day(order DateOrder) domain.Day {
	t, day := d.table, d.date.Date.DayFirst
	if order == monthFirst {
		day = d.date.Date.MonthFirst
	}
	// It is tomorrow already in some time zones.
	tomorrow := domain.Day(t.options.Now.AddDate(0, 0, 1).Format(time.DateOnly))
	switch {
	case isNoDate(d.date):
		if (t.key[dateRole] != nil || t.hasGamesAcross && t.someDated) && !domain.IsID(d.label) {
			t.warn(d.dateAt, locale.Say("sheet.blank_date"))
		}
	case !d.date.Date.Exists():
		d.fault(d.dateAt, locale.Say("sheet.not_a_date", shorten(d.date.Text)))
	case day == "":
		d.fault(d.dateAt, locale.Say("sheet.not_in_date_order", d.date.Text, order))
	case day > tomorrow:
		t.warn(d.dateAt, locale.Say("sheet.future_day", day))
	case allTwoDigits.MatchString(d.date.Text):
		t.warn(d.dateAt, locale.Say("sheet.year_last", d.date.Text, day))
	}
	return day
}

func isNoDate(v *grid.Value) bool { return v.IsBlank() || v.Kind == grid.Scratch || v.Text == "?" }
