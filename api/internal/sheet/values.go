package sheet

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	// 1,575 and 1.575 can only be thousands, and 212.000 only decimals. 2.000 is thousands only in a total.
	thousands  = regexp.MustCompile(`^1[,.'’ ](\d{3}(?:[.,]0+)?)$`)
	largeTotal = regexp.MustCompile(`^([2-9])[,.'’ ](\d{3})$`)
	decimal    = regexp.MustCompile(`^[-+]?\d+(?:[.,]\d*)?(?:[eE][-+]?\d+)?$`)
)

// parseNumber reads a number with a decimal point or comma, also one that a spreadsheet was told to keep as text.
func parseNumber(text string) (float64, bool) {
	if whole, err := strconv.Atoi(text); err == nil {
		return float64(whole), true
	}
	text = strings.Trim(strings.ReplaceAll(norm.NFKC.String(text), "−", "-"), `'="`)
	text = thousands.ReplaceAllString(text, "1$1")
	if !decimal.MatchString(text) {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number, err == nil
}

// parsePoints reads a whole number. It forgives the rounding errors of a spreadsheet's arithmetic.
func parsePoints(text string) (int32, bool) {
	number, ok := parseNumber(text)
	whole := math.Round(number)
	if !ok || math.Abs(number-whole) > 1e-6 || math.Abs(whole) > math.MaxInt32 {
		return 0, false
	}
	return int32(whole), true
}

// isScratch reports a dash, slash or x.
func isScratch(text string) bool {
	return text != "" && strings.Trim(text, `-‐‑‒–—−/\xX×✗✘`) == ""
}

var noValue = []string{"n/a", "#n/a", "na", "nan", "null", "none", "dnp", "away", "absent", "did not play"}

// isBlank reports a cell that is empty, or that says so.
func isBlank(text string) bool {
	return text == "" || len(text) <= 12 && slices.Contains(noValue, strings.ToLower(text))
}

// isValue reports a number or a date, which no header is.
func isValue(text string) bool {
	_, number := parseNumber(text)
	return number || isWrittenDate(text)
}
