package grid

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"dicepad/api/internal/formats/lexicon"
	"dicepad/models/domain"
)

// Date is what a cell means if days come before months, and if they come after. Most cells mean the same in both.
type Date struct{ DayFirst, MonthFirst domain.Day }

// Exists is false for a cell that is no date in either order.
func (d Date) Exists() bool { return d != Date{} }

func unambiguous(day domain.Day) Date { return Date{day, day} }

// calendar reads the dates of one file.
type calendar struct {
	thisYear int
	from1904 bool // its date cells count from 1904, as in old workbooks from a Mac
}

// serial reads a workbook's count of days: here from 1927 to 2119.
func (c calendar) serial(days float64) Date {
	if days < 10_000 || days >= 80_000 || math.IsNaN(days) {
		return Date{}
	}
	first := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if c.from1904 {
		first = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	const rounding = 1e-6
	return unambiguous(domain.Day(first.AddDate(0, 0, int(days+rounding)).Format(time.DateOnly)))
}

var (
	timeOfDay = regexp.MustCompile(`(?:t|\s|,|at|um|à|kl\.?|klo)+` +
		`(?:\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:[ap]\.?m\.?)?|\d{1,2}\s*[ap]\.?m\.?)` +
		`\s*(?:[a-z]{1,4})?\s*(?:[-+]\d\d?(?::?\d\d)?)?$`)
	// otherTimes finds 19.30 after a date, and a time that stands before the year.
	otherTimes = regexp.MustCompile(
		`(\d[./-]\d+[./-]\d+)(?: klo?\.?)? \d\d?\.\d\d(?:\.\d\d)?$| \d\d?:\d\d:\d\d(?: [a-z]{3,4})?( \d{4})$`)
	// numberInBrackets counts games, and is no part of a date.
	numberInBrackets = regexp.MustCompile(`[(\[]\s*\d`)
	dateToken        = regexp.MustCompile(`\d+|\pL+`)
	compactDate      = regexp.MustCompile(`^(?:19|20)\d{6}$`)
)

// compact reads 20190302.
func (c calendar) compact(text string) Date {
	if !compactDate.MatchString(text) {
		return Date{}
	}
	return unambiguous(c.day(text[:4], text[4:6], text[6:]))
}

// written returns the zero Date for text that is none.
func (c calendar) written(text string) Date {
	// dicepad itself takes any year in this form, and so must take it back.
	if day, err := domain.ParseDay(text); err == nil {
		return unambiguous(day)
	}
	if !strings.ContainsFunc(text, unicode.IsDigit) || numberInBrackets.MatchString(text) {
		return Date{}
	}
	text = strings.ToLower(norm.NFKC.String(text))
	if strings.ContainsAny(text, " :") {
		text = timeOfDay.ReplaceAllString(otherTimes.ReplaceAllString(text, "$1$2"), "")
	}
	var numbers []string
	var month string
	for _, token := range dateToken.FindAllString(text, -1) {
		switch word := lexicon.Fold(token); {
		case token[0] >= '0' && token[0] <= '9':
			numbers = append(numbers, token)
		case months[word] != "": // the last counts, since "mar" before it may be a Tuesday
			month = months[word]
		case fillers[word] == "":
			return Date{}
		}
	}
	switch {
	case month == "" && len(numbers) == 1:
		return c.compact(numbers[0])
	case month != "" && len(numbers) == 2 && len(numbers[0]) == 4 && strings.HasPrefix(text, numbers[0]):
		return unambiguous(c.day(numbers[0], month, numbers[1]))
	case month != "" && len(numbers) == 2:
		return unambiguous(c.day(numbers[1], month, numbers[0]))
	case month != "" || len(numbers) != 3:
		return Date{}
	case len(numbers[0]) == 4:
		return unambiguous(c.day(numbers[0], numbers[1], numbers[2]))
	default:
		return Date{c.day(numbers[2], numbers[1], numbers[0]), c.day(numbers[2], numbers[0], numbers[1])}
	}
}

// day returns "" for a day that does not exist.
func (c calendar) day(year, month, day string) domain.Day {
	y, _ := strconv.Atoi(year)
	if len(year) == 2 {
		y += 2000
		if y > c.thisYear+1 {
			y -= 100
		}
	}
	if y < 1900 || y > 2199 {
		return ""
	}
	parsed, _ := domain.ParseDay(fmt.Sprintf("%d-%02s-%02s", y, month, day))
	return parsed
}

// A title's date is whole: its year has four digits, or else it has the usual form with the year last.
var wholeDates = []*regexp.Regexp{
	regexp.MustCompile(`\d{4}`),
	regexp.MustCompile(`^\d\d?(?:[./-]\d\d?[./-]|\W+\pL+\W+)\d\d$`),
}

// DateIn finds a day in a title such as "Game night, 14 May 2021 (2)". Otherwise it is nil.
func DateIn(title string, thisYear int) *Value {
	if len(title) > longestValue {
		return nil
	}
	const mostTokens = 5 // as in 14 de mayo de 2021
	tokens := dateToken.FindAllStringIndex(title, -1)
	for _, whole := range wholeDates {
		for first := range tokens {
			for _, last := range tokens[first:min(first+mostTokens, len(tokens))] {
				text := title[tokens[first][0]:last[1]]
				if !whole.MatchString(text) {
					continue
				}
				if date := (calendar{thisYear: thisYear}).written(text); date.Exists() {
					return &Value{Kind: Day, Text: text, Date: date}
				}
			}
		}
	}
	return nil
}

var (
	months  = withAbbreviations(lexicon.Meanings("dates", lexicon.Fold), 3)
	fillers = withAbbreviations(lexicon.Meanings("date fillers", lexicon.Fold), 2)
)

// withAbbreviations adds each start of a word that has only one meaning.
func withAbbreviations(words map[string]string, shortest int) map[string]string {
	all := map[string]string{}
	for word, meaning := range words {
		for length := shortest; length < len(word); length++ {
			if other, taken := all[word[:length]]; taken && other != meaning {
				all[word[:length]] = ""
			} else {
				all[word[:length]] = meaning
			}
		}
	}
	maps.Copy(all, words)
	return all
}
