package models

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // the machine may have no zone files

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// zoneShape keeps out the other files of a zone folder, such as localtime and right/UTC, which another server may lack.
var zoneShape = regexp.MustCompile(`^([A-Z][\w+-]*(/[A-Z][\w+-]*)*)?$`)

// checkTimeZone accepts an IANA name, or "" for the server's zone.
func checkTimeZone(name string) error {
	if _, err := time.LoadLocation(name); err != nil || name == "Local" || !zoneShape.MatchString(name) {
		return problem.Invalid.New("household.time_zone", name)
	}
	return nil
}

// serverTimeZone finds an IANA name for the local zone, which Go itself only calls "Local".
// A zone file that does not tell its name is known by its present offset.
func serverTimeZone(now time.Time) string {
	name, isSet := os.LookupEnv("TZ")
	if name = strings.TrimPrefix(name, ":"); !isSet {
		name = "/etc/localtime"
	}
	if link, err := os.Readlink(name); err == nil && filepath.IsAbs(name) {
		name = link
	}
	if _, after, found := strings.Cut(name, "zoneinfo/"); found {
		name = after
	}
	if name != "" && checkTimeZone(name) == nil {
		return name
	}
	if _, offset := now.Zone(); offset != 0 {
		return fmt.Sprintf("Etc/GMT%+d", -offset/3600) // these names count westwards
	}
	return "UTC"
}

// zones keeps each time zone that was loaded, since every request with a key needs one. There are some 600.
var zones sync.Map

// dayOf is the day of a moment in a household's time zone, which may not be its day in UTC.
func (s *Store) dayOf(moment time.Time, timeZone string) (domain.Day, error) {
	zone := s.clock().Location()
	if loaded, ok := zones.Load(timeZone); ok {
		zone = loaded.(*time.Location)
	} else if timeZone != "" {
		var err error
		if zone, err = time.LoadLocation(timeZone); err != nil {
			return "", err
		}
		zones.Store(timeZone, zone)
	}
	return domain.Day(moment.In(zone).Format(time.DateOnly)), nil
}
