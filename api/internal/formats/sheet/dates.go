package sheet

import (
	"regexp"
	"slices"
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

// settleOrder finds the order of a file's dates, and refuses to guess it.
func settleOrder(drafts []*draft) (DateOrder, error) {
	var days, months, either *draft // the first of each
	for _, d := range slices.Backward(drafts) {
		switch date := d.date.Date; {
		case date.DayFirst == date.MonthFirst:
		case date.MonthFirst == "":
			days = d
		case date.DayFirst == "":
			months = d
		default:
			either = d
		}
	}
	switch {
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
	day := d.date.Date.DayFirst
	if order == monthFirst {
		day = d.date.Date.MonthFirst
	}
	// It is tomorrow already in some time zones.
	tomorrow := domain.Day(d.options.Now.AddDate(0, 0, 1).Format(time.DateOnly))
	switch {
	case isNoDate(d.date):
		if (d.key[dateRole] != nil || d.hasGamesAcross && d.someDated) && !domain.IsID(d.label) {
			d.warn(d.dateAt, locale.Say("sheet.blank_date"))
		}
	case !d.date.Date.Exists():
		d.fault(d.dateAt, locale.Say("sheet.not_a_date", shorten(d.date.Text)))
	case day == "":
		d.fault(d.dateAt, locale.Say("sheet.not_in_date_order", d.date.Text, order))
	case day > tomorrow:
		d.warn(d.dateAt, locale.Say("sheet.future_day", day))
	case allTwoDigits.MatchString(d.date.Text):
		d.warn(d.dateAt, locale.Say("sheet.year_last", d.date.Text, day))
	}
	return day
}

func isNoDate(v *grid.Value) bool { return v.IsBlank() || v.Kind == grid.Scratch || v.Text == "?" }
