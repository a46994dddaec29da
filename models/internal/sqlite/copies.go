package sqlite

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Copy is one of the backups in a folder.
type Copy struct {
	Path string
	// Of is the id of the database that it was made of.
	Of   string
	Made time.Time

	// number puts a database's copies in order, whatever the clock said. It is 0 in those of release 2.
	number int
	mark   string
	size   int64
}

// The marks at the end of a copy's name.
const (
	markDamaged = "-damaged" // it failed its check
	markRescued = "-rescued" // it is of a file that was lost
)

// IsDamaged reports whether the copy failed its check.
func (c Copy) IsDamaged() bool { return c.mark == markDamaged }

// stampLayout has no colon, which Windows forbids.
const stampLayout = "2006-01-02T150405Z"

var copyName = regexp.MustCompile(`^(.*)-(h_\w+)-(?:(\d{5,})-)?(\d{4}-\d\d-\d\dT[\d.]+Z)(-damaged|-rescued)?\.db$`)

func stemOf(database string) string { return strings.TrimSuffix(filepath.Base(database), ".db") }

func (c Copy) name(database string) string {
	return fmt.Sprintf("%s-%s-%05d-%s%s.db", stemOf(database), c.Of, c.number, c.Made.UTC().Format(stampLayout), c.mark)
}

// copiesIn lists those of every database that has had a name. Each one's are oldest first.
func copiesIn(folder, database string) (copies []Copy) {
	files, _ := os.ReadDir(folder) // making a copy reports a folder that is of no use
	for _, file := range files {
		parts := copyName.FindStringSubmatch(file.Name())
		if parts == nil || parts[1] != stemOf(database) {
			continue
		}
		number, _ := strconv.Atoi(parts[3])
		made, stampErr := time.Parse(stampLayout, parts[4])
		if info, err := file.Info(); err == nil && stampErr == nil {
			path := filepath.Join(folder, file.Name())
			copies = append(copies, Copy{path, parts[2], made, number, parts[5], info.Size()})
		}
	}
	slices.SortFunc(copies, func(a, b Copy) int { return cmp.Or(a.number-b.number, a.Made.Compare(b.Made)) })
	return copies
}

// rescuedAfter reports whether a backup was rescued after a moment.
func rescuedAfter(backup string, moment time.Time) bool {
	parts := copyName.FindStringSubmatch(filepath.Base(backup))
	if parts == nil || parts[5] != markRescued {
		return false
	}
	made, _ := time.Parse(stampLayout, parts[4])
	return !made.Before(moment.Truncate(time.Second))
}

// What is kept of a database's copies.
const (
	newestKept = 2
	daysKept   = 14
	monthsKept = 12
)

// needless picks those to remove from one database's copies, which come oldest first. It counts only the days and
// months that have a copy, and never asks what time it is, so neither a long break nor a wrong clock costs any.
// If room is not 0, the oldest also go until the rest fit in it.
func needless(copies []Copy, room int64) (gone []Copy) {
	var kept []Copy
	days, months, vital := map[string]bool{}, map[string]bool{}, map[Copy]bool{}
	for i, c := range slices.Backward(copies) {
		if c.mark == markRescued || c.mark == markDamaged && i == len(copies)-1 {
			continue
		}
		if c.mark == markDamaged {
			gone = append(gone, c)
			continue
		}
		forDay := claim(days, c.Made.Local().Format(time.DateOnly), daysKept)
		forMonth := claim(months, c.Made.Local().Format("2006-01"), monthsKept)
		if !forDay && !forMonth && len(kept) >= newestKept {
			gone = append(gone, c)
			continue
		}
		kept = append(kept, c)
		// The newest of all, of an earlier day, and of an earlier month.
		vital[c] = forDay && len(days) <= 2 || forMonth && len(months) <= 2
	}

	var size int64
	for _, c := range kept {
		size += c.size
	}
	for _, c := range slices.Backward(kept) {
		if room > 0 && size > room && !vital[c] {
			gone, size = append(gone, c), size-c.size
		}
	}
	return gone
}

// claim reports whether a period has no copy yet, and is among the first so many.
func claim(periods map[string]bool, period string, most int) bool {
	if periods[period] || len(periods) == most {
		return false
	}
	periods[period] = true
	return true
}
