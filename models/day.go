package models

import (
	"time"

	"dicepad/scoring"
)

// Day is a date written YYYY-MM-DD, so that days sort as text. The empty Day is no date.
type Day string

// ParseDay checks that text is a date.
func ParseDay(text string) (Day, error) {
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return "", refuse(scoring.Invalid, "%.40q is not a day. Write it as 2026-12-25.", text)
	}
	return Day(text), nil
}
