package models

import "fmt"

// maxFaults is how many faults or warnings one reply lists.
const maxFaults = 100

// Cell is a place in an imported file. Any part may be unknown.
type Cell struct {
	Sheet   string
	Row     int    // as the spreadsheet numbers it
	Column  string // its header
	Pointer string // in a JSON file
}

// Fault is something wrong or doubtful in an imported file.
type Fault struct {
	Cell
	Detail string
}

// Faultf describes a fault at the cell.
func (c Cell) Faultf(format string, args ...any) Fault { return Fault{c, fmt.Sprintf(format, args...)} }

// Faults keeps the first faults that it is given, and counts the rest.
type Faults struct {
	first []Fault
	count int
}

// Add notes faults.
func (f *Faults) Add(faults ...Fault) {
	f.first = append(f.first, faults[:min(len(faults), maxFaults-len(f.first))]...)
	f.count += len(faults)
}

// warnings lists the faults. If there are too many, the last one says so.
func (f *Faults) warnings() []Fault {
	if f.count > maxFaults {
		f.first[maxFaults-1] = Cell{}.Faultf("There are %d more warnings.", f.count-maxFaults+1)
	}
	return f.first
}

// RefuseImport is the error for a file that cannot be imported at all.
func RefuseImport(fault Fault) error {
	return &Error{Code: InvalidImport, Detail: fault.Detail, Faults: []Fault{fault}}
}

func (f *Faults) refusal() error {
	first := f.first[0]
	where := ""
	if first.Row != 0 {
		where = fmt.Sprintf(", in row %d", first.Row)
	}
	return &Error{Code: InvalidImport, Faults: f.first, Detail: fmt.Sprintf(
		"Nothing was imported. Faults found: %d. The first%s: %s Mend the file, or set skip_invalid to leave those games out.",
		f.count, where, first.Detail)}
}
