package domain

import (
	"time"
)

// Day is a date written YYYY-MM-DD, so that days sort as text. The empty Day is no date.
type Day string

// ParseDay checks that text is a date.
func ParseDay(text string) (Day, error) {
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return "", Invalid(say("day.invalid", text))
	}
	return Day(text), nil
}
