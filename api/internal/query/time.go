package query

import (
	"strings"
	"time"

	"dicepad/models/domain"
)

// ParseTime reads a time in RFC 3339, from a query or a body.
func ParseTime(text string) (time.Time, error) {
	// The + of an offset arrives as a space unless it was escaped.
	moment, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	if err != nil {
		return moment, domain.Invalid(say("list.time", text))
	}
	return moment, nil
}

// ParseStorableTime also refuses a time whose offset takes it past the years that can be stored.
func ParseStorableTime(text string) (time.Time, error) {
	moment, err := ParseTime(text)
	if err == nil && moment.UTC().Year() > 9999 {
		return moment, domain.Invalid(say("list.time", text))
	}
	return moment, err
}
