package domain

import (
	"fmt"
	"slices"
	"unique"

	"dicepad/scoring"
)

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
	// Detail is Message in English.
	Detail string

	message unique.Handle[scoring.Message] // a file can have a million faults, most of them alike
}

// Message returns what the fault says.
func (f Fault) Message() scoring.Message {
	if f.message == (unique.Handle[scoring.Message]{}) {
		return verbatim(f.Detail)
	}
	return behind(f.Detail, f.message.Value())
}

// Fault describes a fault at the cell.
func (c Cell) Fault(message scoring.Message) Fault {
	return Fault{Cell: c, Detail: message.String(), message: unique.Make(message)}
}

// Faultf is Fault for words that have no id, and so are never translated.
func (c Cell) Faultf(format string, args ...any) Fault {
	return Fault{Cell: c, Detail: fmt.Sprintf(format, args...)}
}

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

// Full reports whether further faults are only counted.
func (f *Faults) Full() bool { return len(f.first) == maxFaults }

// Warnings lists the faults. If there are too many, the last one says so.
func (f *Faults) Warnings() []Fault {
	warnings := slices.Clone(f.first)
	if f.count > maxFaults {
		warnings[maxFaults-1] = Cell{}.Fault(say("import.more_warnings", f.count-maxFaults+1))
	}
	return warnings
}

// Refusal is the error for a file that has these faults. It is nil if there are none.
func (f *Faults) Refusal() error {
	if f.count == 0 {
		return nil
	}
	first := f.first[0]
	message := say("import.faults", f.count, first.Message())
	if first.Row != 0 {
		message = say("import.faults_in_rows", f.count, first.Row, first.Message())
	}
	return refuseImport(message, f.first)
}

// RefuseImport is the error for a file that cannot be imported at all.
func RefuseImport(fault Fault) error { return refuseImport(fault.Message(), []Fault{fault}) }

func refuseImport(message scoring.Message, faults []Fault) error {
	refusal := Refuse(InvalidImport, message)
	refusal.Faults = faults
	return refusal
}
