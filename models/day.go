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

// inZone gives a moment in a household's time zone.
func (s *Store) inZone(moment time.Time, timeZone string) (time.Time, error) {
	if timeZone == "" {
		return moment.In(s.clock().Location()), nil
	}
	if loaded, ok := zones.Load(timeZone); ok {
		return moment.In(loaded.(*time.Location)), nil
	}
	zone, err := time.LoadLocation(timeZone)
	if err != nil {
		return moment, err
	}
	zones.Store(timeZone, zone)
	return moment.In(zone), nil
}

// dayOf is the day of a moment in a household's time zone, which may not be its day in UTC.
func (s *Store) dayOf(moment time.Time, timeZone string) (domain.Day, error) {
	local, err := s.inZone(moment, timeZone)
	return domain.DayOf(local), err
}

const firstDay domain.Day = "1900-01-01"

// setDay refuses a day that can only be a slip of the finger, unless the game has it already.
func (tx *txn) setDay(game *storedGame, day domain.Day) error {
	// Somewhere it is tomorrow already.
	lastDay := domain.DayOf(tx.now.AddDate(1, 0, 0).Add(14 * time.Hour))
	if day != "" && day != game.PlayedOn && (day < firstDay || day > lastDay) {
		return problem.Invalid.New("day.unlikely", day).At("/played_on")
	}
	game.PlayedOn = day
	return nil
}

// An evening may go on past midnight, but not past dawn, nor over a long break.
const (
	dawn         = 6
	longestBreak = 5 * time.Hour
)

// nightOf returns the day that a game which begins at a moment is played on: its own, or that of the evening before.
// The household must be locked.
func (tx *txn) nightOf(start time.Time) domain.Day {
	local, err := tx.store.inZone(start, tx.lockedRow.TimeZone)
	tx.spoil(err)
	day, shortest := domain.DayOf(local), longestBreak+time.Second
	if local.Hour() >= dawn {
		return day
	}
	near := tx.own().Select("played_on", "turns").
		Where("played_on IN ?", []domain.Day{domain.DayOf(local.AddDate(0, 0, -1)), day}).
		Where("status <> ? AND turns <> ''", domain.StatusDeleted).
		Where("started_at <= ? AND updated_at >= ?", start.Add(longestBreak), start.Add(-longestBreak))
	for _, row := range find[gameRow](tx, near.Order(newestFirst).Limit(rowsPerBatch)) {
		if pause := start.Sub(timeOfLastTurn(row.Turns)).Abs(); pause < shortest {
			day, shortest = row.PlayedOn, pause
		}
	}
	return day
}
