package sqlite

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// shelf keeps copies as a folder does, by dropping the needless ones after each that is added.
type shelf struct {
	copies     []Copy
	size, room int64
}

func (s *shelf) add(mark string, times ...time.Time) {
	for _, made := range times {
		next := Copy{Made: made, mark: mark, size: s.size, number: 1}
		if len(s.copies) > 0 {
			next.number += s.copies[len(s.copies)-1].number
		}
		s.copies = append(s.copies, next)
		gone := needless(s.copies, s.room)
		s.copies = slices.DeleteFunc(s.copies, func(c Copy) bool { return slices.Contains(gone, c) })
	}
}

func (s *shelf) want(t *testing.T, want string) {
	t.Helper()
	var names []string
	for _, c := range s.copies {
		names = append(names, c.Made.Format("06-01-02/15")+c.mark)
	}
	if !slices.Equal(names, strings.Fields(want)) {
		t.Errorf("it keeps %s\nwant %s", names, want)
	}
}

func at(year, month, day, hour int) time.Time {
	return time.Date(year, time.Month(month), day, hour, 0, 0, 0, time.Local)
}

func TestTenYearsOfEveningsKeepFourteenDaysAndTwelveMonths(t *testing.T) {
	var s shelf
	for day := at(2017, 1, 6, 0); day.Before(at(2026, 12, 26, 0)); day = day.AddDate(0, 0, 7) {
		s.add("", at(day.Year(), int(day.Month()), day.Day(), 18), at(day.Year(), int(day.Month()), day.Day(), 23))
	}
	s.want(t, `26-01-30/23 26-02-27/23 26-03-27/23 26-04-24/23 26-05-29/23 26-06-26/23 26-07-31/23 26-08-28/23
		26-09-25/23 26-10-02/23 26-10-09/23 26-10-16/23 26-10-23/23 26-10-30/23 26-11-06/23 26-11-13/23 26-11-20/23
		26-11-27/23 26-12-04/23 26-12-11/23 26-12-18/23 26-12-25/18 26-12-25/23`)
}

func TestRestartsPushOutOnlyTheSameDaysCopies(t *testing.T) {
	var s shelf
	s.add("", at(2026, 12, 23, 20), at(2026, 12, 24, 20))
	for hour := range 16 {
		s.add("", at(2026, 12, 25, hour))
	}
	s.want(t, "26-12-23/20 26-12-24/20 26-12-25/14 26-12-25/15")
}

func TestAWrongClockCostsNoCopyAndItsOwnGoInTheirTurn(t *testing.T) {
	var s shelf
	s.add("", at(2026, 10, 1, 20), at(2035, 6, 1, 20), at(1970, 1, 1, 1), at(2026, 10, 2, 20))
	s.want(t, "26-10-01/20 35-06-01/20 70-01-01/01 26-10-02/20")
	for day := range 400 {
		s.add("", at(2026, 10, 3+day, 20))
	}
	if oldest := s.copies[0].Made; !oldest.Equal(at(2026, 12, 31, 20)) {
		t.Errorf("the oldest copy is of %v", oldest)
	}
}

func TestPastItsRoomTheOldestGoButNeverThree(t *testing.T) {
	times := []time.Time{
		at(2026, 10, 1, 20), at(2026, 11, 1, 20), at(2026, 11, 2, 20),
		at(2026, 12, 1, 20), at(2026, 12, 2, 20), at(2026, 12, 3, 18), at(2026, 12, 3, 20),
	}
	for size, want := range map[int64]string{
		2:  "26-11-02/20 26-12-01/20 26-12-02/20 26-12-03/18 26-12-03/20",
		11: "26-11-02/20 26-12-02/20 26-12-03/20",
	} {
		s := shelf{size: size, room: 10}
		s.add("", times...)
		s.want(t, want)
	}
}

func TestDamagedAndRescuedCopiesTakeNobodysPlace(t *testing.T) {
	var s shelf
	s.add(markRescued, at(2020, 1, 1, 20))
	s.add("", at(2026, 1, 1, 18), at(2026, 1, 1, 20))
	for day := range 400 {
		s.add(markDamaged, at(2026, 1, 1+day, 22))
	}
	s.want(t, "20-01-01/20-rescued 26-01-01/18 26-01-01/20 27-02-04/22-damaged")
	s.add("", at(2027, 2, 5, 20))
	s.want(t, "20-01-01/20-rescued 26-01-01/20 27-02-05/20")
}
