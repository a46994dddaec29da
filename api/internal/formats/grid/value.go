package grid

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"dicepad/api/internal/formats/lexicon"
)

// Kind is what sort of thing a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Empty Kind = iota
	Text
	Number
	Day
	// Scratch is a dash, a slash or an x.
	Scratch
	// Absent says that there is no value, as n/a does.
	Absent
	// Other is a time of day, or true or false.
	Other
	// Broken is a formula that has failed, or has no stored result.
	Broken
)

// Value is what a cell holds. Equal cells share one, so it can be compared by its address.
type Value struct {
	Kind Kind
	Text string // as it is written, trimmed
	// Number is for that kind. Marked is true if something follows it, as in 190*.
	Number float64
	Marked bool
	// Thousands is another reading of a number such as 2.000, or 0.
	Thousands int32
	// Date is for a Day, and for a Number that could be a count of days.
	Date Date
}

// Nothing is what an empty cell holds.
var Nothing = &Value{}

// Whole returns a number that has no fraction. It forgives the rounding errors of a spreadsheet's arithmetic.
func (v *Value) Whole() (int, bool) {
	whole := math.Round(v.Number)
	if v.Kind != Number || math.Abs(v.Number-whole) > 1e-6 || math.Abs(whole) > math.MaxInt32 {
		return 0, false
	}
	return int(whole), true
}

// IsBlank reports a cell that is empty, or that says so.
func (v *Value) IsBlank() bool { return v.Kind == Empty || v.Kind == Absent }

// longestValue is more than any number or date takes.
const longestValue = 80

func (c calendar) valueOf(cell rawCell) *Value {
	v := &Value{Kind: cmp.Or(cell.Kind, Text), Text: cell.Text}
	switch {
	case cell.Kind == Number || cell.Kind == Day:
		v.Number, _ = strconv.ParseFloat(cell.Text, 64)
		v.Date = c.serial(v.Number)
		if cell.Kind == Day && !v.Date.Exists() {
			v.Kind = Other
		} else if cell.Kind == Day {
			v.Text = string(v.Date.DayFirst)
		}
	case cell.Kind != Empty || len(cell.Text) > longestValue:
	case v.readNumber():
		v.Kind = Number
		v.Date = cmp.Or(c.compact(cell.Text), c.serial(v.Number))
	case strings.Trim(cell.Text, `-‐‑‒–—−/\xX×✗✘`) == "":
		v.Kind = Scratch
	case absentWords[strings.ToLower(cell.Text)] != "":
		v.Kind = Absent
	case failedFormula.MatchString(cell.Text):
		v.Kind = Broken
	case timeOrTruth.MatchString(cell.Text):
		v.Kind = Other
	default:
		if v.Date = c.written(cell.Text); v.Date.Exists() {
			v.Kind = Day
		}
	}
	return v
}

var (
	absentWords   = lexicon.Meanings("cells", strings.ToLower)
	failedFormula = regexp.MustCompile(`^#\p{Lu}[\p{Lu}/0.]+[!?]$|^Err:\d+$`)
	timeOrTruth   = regexp.MustCompile(`(?i)^(?:true|false|\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?)$`)

	grouped = regexp.MustCompile(`^([1-9]\d{0,2})([,.'’ ])(\d{3})(?:[.,]0+)?$`)
	decimal = regexp.MustCompile(`^[-+]?\d+(?:[.,]\d*)?(?:[eE][-+]?\d+)?$`)
)

// readNumber reads one with a decimal point or comma, also one that a spreadsheet was told to keep as text.
func (v *Value) readNumber() bool {
	if !strings.ContainsFunc(v.Text, unicode.IsDigit) {
		return false
	}
	text := strings.Trim(strings.ReplaceAll(norm.NFKC.String(v.Text), "−", "-"), `'="`)
	bare := strings.TrimRight(text, "*†!? ")
	if parts := grouped.FindStringSubmatch(bare); parts != nil {
		thousands, _ := strconv.Atoi(parts[1] + parts[3])
		// No score has a fraction, so 1.410 is thousands. 212.000 may be either.
		if parts[3] != "000" || !strings.ContainsAny(parts[2], ".,") || len(bare) > len(parts[1])+4 {
			v.Number, v.Marked = float64(thousands), bare != text
			return true
		}
		v.Thousands = int32(thousands)
	}
	number, err := strconv.ParseFloat(strings.Replace(bare, ",", ".", 1), 64)
	if err != nil || !decimal.MatchString(bare) {
		return false
	}
	v.Number, v.Marked = number, bare != text
	return true
}
