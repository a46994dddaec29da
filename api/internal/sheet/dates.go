package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"dicepad/models/domain"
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
	return "", domain.Invalid(say("sheet.date_order", text))
}

// date is what a cell means in each order. Most cells mean the same in both.
type date struct{ dayFirst, monthFirst domain.Day }

func (d date) in(order DateOrder) domain.Day {
	if order == monthFirst {
		return d.monthFirst
	}
	return d.dayFirst
}

// settles returns the only order in which the cell is a date, if there is just one.
func (d date) settles() DateOrder {
	switch {
	case d.dayFirst != "" && d.monthFirst == "":
		return dayFirst
	case d.dayFirst == "" && d.monthFirst != "":
		return monthFirst
	default:
		return ""
	}
}

var (
	timeOfDay = regexp.MustCompile(`(?:t|\s|,|at|kl\.?)+` +
		`(?:\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?|\d{1,2}\s*[ap]\.?m\.?)` +
		`\s*(?:[a-z]{1,4})?\s*(?:[-+]\d\d(?::?\d\d)?)?$`)
	// otherTimes finds 19.30 after a date, and a time that stands before the year.
	otherTimes  = regexp.MustCompile(`(\d[./-]\d+[./-]\d+) \d\d?\.\d\d$| \d\d?:\d\d:\d\d(?: [a-z]{3,4})?( \d{4})$`)
	dateToken   = regexp.MustCompile(`\d+|\pL+`)
	compactDate = regexp.MustCompile(`^((?:19|20)\d\d)(\d\d)(\d\d)$`)
	// A year could as well come first in 19-03-02, so that reading is reported.
	allTwoDigits = regexp.MustCompile(`^\d\d-\d\d-\d\d\b`)

	months    = strings.Fields("january february march april may june july august september october november december")
	weekdays  = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")
	dateFills = strings.Fields("st nd rd th of the")
)

// calendar reads the dates of one table.
type calendar struct {
	thisYear int
	from1904 bool
}

// isSerial reports a workbook's date cell, which is a count of days: here from 1941 to 2119.
func isSerial(number float64) bool { return number >= 15_000 && number < 80_000 }

func isWrittenDate(text string) bool { return calendar{}.written(text) != date{} }

// read returns the zero date for text that is none.
func (c calendar) read(text string) date {
	if number, ok := parseNumber(text); ok && isSerial(number) {
		moment, err := excelize.ExcelDateToTime(number, c.from1904)
		if err != nil {
			return date{}
		}
		return unambiguous(domain.Day(moment.Format(time.DateOnly)))
	}
	return c.written(text)
}

func unambiguous(day domain.Day) date { return date{day, day} }

func (c calendar) written(text string) date {
	if len(text) > 80 {
		return date{}
	}
	text = timeOfDay.ReplaceAllString(otherTimes.ReplaceAllString(strings.ToLower(norm.NFKC.String(text)), "$1$2"), "")
	var numbers []string
	month := ""
	for _, token := range dateToken.FindAllString(compactDate.ReplaceAllString(text, "$1-$2-$3"), -1) {
		abbreviates := func(name string) bool { return len(token) >= 3 && strings.HasPrefix(name, token) }
		if i := slices.IndexFunc(months, abbreviates); i >= 0 && month == "" {
			month = strconv.Itoa(i + 1)
		} else if token[0] >= '0' && token[0] <= '9' {
			numbers = append(numbers, token)
		} else if !slices.ContainsFunc(weekdays, abbreviates) && !slices.Contains(dateFills, token) {
			return date{}
		}
	}

	switch {
	case month != "" && len(numbers) == 2 && len(numbers[0]) == 4:
		return unambiguous(c.day(numbers[0], month, numbers[1]))
	case month != "" && len(numbers) == 2:
		return unambiguous(c.day(numbers[1], month, numbers[0]))
	case month != "" || len(numbers) != 3:
		return date{}
	case len(numbers[0]) == 4:
		return unambiguous(c.day(numbers[0], numbers[1], numbers[2]))
	default:
		return date{c.day(numbers[2], numbers[1], numbers[0]), c.day(numbers[2], numbers[0], numbers[1])}
	}
}

// day returns "" for a day that does not exist.
func (c calendar) day(year, month, day string) domain.Day {
	y, _ := strconv.Atoi(year)
	if len(year) == 2 {
		if y += 2000; y > c.thisYear+1 {
			y -= 100
		}
	}
	if y < 1900 || y > 2199 {
		return ""
	}
	parsed, _ := domain.ParseDay(fmt.Sprintf("%d-%02s-%02s", y, month, day))
	return parsed
}

// settleOrder finds the order of a file's dates, and refuses to guess it.
func settleOrder(drafts []*draft) (DateOrder, error) {
	witnesses := map[DateOrder]*draft{}
	for _, d := range drafts {
		if d.date.dayFirst != d.date.monthFirst && witnesses[d.date.settles()] == nil {
			witnesses[d.date.settles()] = d
		}
	}
	switch days, months, either := witnesses[dayFirst], witnesses[monthFirst], witnesses[""]; {
	case days != nil && months != nil:
		message := say("sheet.dates_disagree", months.dateText, days.dateText, days.dateRow)
		return "", domain.RefuseImport(months.dateCell().Fault(message))
	case months != nil:
		return monthFirst, nil
	case days == nil && either != nil:
		message := say("sheet.date_ambiguous", either.dateText, either.date.dayFirst, either.date.monthFirst)
		return "", domain.RefuseImport(either.dateCell().Fault(message))
	default:
		return dayFirst, nil
	}
}
