package models

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // the machine may have no zone files

	"dicepad/models/domain"
)

// zoneShape keeps out the other files of a zone folder, such as localtime and right/UTC, which another server may lack.
var zoneShape = regexp.MustCompile(`^([A-Z][\w+-]*(/[A-Z][\w+-]*)*)?$`)

// checkTimeZone accepts an IANA name, or "" for the server's zone.
func checkTimeZone(name string) error {
	if _, err := time.LoadLocation(name); err != nil || name == "Local" || !zoneShape.MatchString(name) {
		return domain.Invalid(say("household.time_zone", name))
	}
	return nil
}

// serverTimeZone finds an IANA name for the local zone, which Go itself only calls "Local".
func serverTimeZone() string {
	link, _ := os.Readlink("/etc/localtime")
	for _, name := range []string{strings.TrimPrefix(os.Getenv("TZ"), ":"), link} {
		if _, after, found := strings.Cut(name, "zoneinfo/"); found {
			name = after
		}
		if name != "" && checkTimeZone(name) == nil {
			return name
		}
	}
	if _, offset := time.Now().Zone(); offset != 0 {
		return fmt.Sprintf("Etc/GMT%+d", -offset/3600) // these names count westwards
	}
	return "UTC"
}

// today is the day in the household's time zone, which may not be the day in UTC.
func (s *Store) today(household householdRow) (Day, error) {
	now := s.clock()
	if household.TimeZone != "" {
		zone, err := time.LoadLocation(household.TimeZone)
		if err != nil {
			return "", err
		}
		now = now.In(zone)
	}
	return Day(now.Format(time.DateOnly)), nil
}
