package domain

import (
	"iter"
	"slices"

	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// File is what a reader made of an imported file.
type File struct {
	Players []PlayerRecord
	// Rules are the house rule sets that it brings along, under the ids that they had elsewhere.
	Rules []RuleSet
	// Games is read twice, to check and then to store, so that it need not fit in memory.
	Games    iter.Seq2[*Record, error]
	Warnings Faults
	// Columns are those of a spreadsheet.
	Columns []problem.Column
	// Header is the same for a file that has only grown, or else begins the same.
	Header string
	// HasExactNames is true if a program wrote the file, so that two spellings of a name are two players.
	HasExactNames bool
	// IsExport is true of dicepad's own JSON.
	IsExport bool
}

// Record is a game as a file holds it, on its way out or in.
type Record struct {
	Game
	// Fingerprints tell an import that it has seen the game before: they are
	// the ids that it had elsewhere, or a digest of its values.
	Fingerprints []string

	// Source and Faults are only for a game on its way in. One with faults is not imported.
	Source problem.Cell
	Faults []problem.Fault
	// Duplicate is set in an import's preview, on a game that the household has already.
	Duplicate bool
}

// PlayerRecord is a player as a file holds one.
type PlayerRecord struct {
	ID   string // an import makes a new one, and remembers this
	Name string
	// MergedNames also lead to the player.
	MergedNames []string
	// FormerNames were given up in a rename, and are written as NameKey gives them. Only an import goes by them.
	FormerNames []string
	Archived    bool
	// FormerIDs are those that the player had in other households, before an import.
	FormerIDs []string
	// Colour is kept only in a household that has no players yet, since others there may have it.
	Colour *int
}

// MaxFormerNames is how many former names are kept of a player, and how many former ids.
const MaxFormerNames = 100

// maxFaults is how many faults or warnings one reply lists.
const maxFaults = 100

// Faults keeps the first faults that it is given, and counts the rest.
type Faults struct {
	first []problem.Fault
	count int
}

// Add notes faults.
func (f *Faults) Add(faults ...problem.Fault) {
	f.first = append(f.first, faults[:min(len(faults), maxFaults-len(f.first))]...)
	f.count += len(faults)
}

// Full reports whether further faults are only counted.
func (f *Faults) Full() bool { return len(f.first) == maxFaults }

// Warnings lists the faults. If there are too many, the last one says so.
func (f *Faults) Warnings() []problem.Fault {
	warnings := slices.Clone(f.first)
	if f.count > maxFaults {
		warnings[maxFaults-1] = problem.Cell{}.Fault(locale.Say("import.more_warnings", f.count-maxFaults+1))
	}
	return warnings
}

// Refusal is the error for a file that has these faults. It is nil if there are none.
func (f *Faults) Refusal() error {
	if f.count == 0 {
		return nil
	}
	first := f.first[0]
	message := locale.Say("import.faults", f.count, first.Message)
	if first.Row != 0 {
		message = locale.Say("import.faults_in_rows", f.count, first.Row, first.Message)
	}
	return refuseImport(message, f.first)
}

// Questions is the error for a file about which these faults ask. It is nil if there are none.
func (f *Faults) Questions() error {
	if f.count == 0 {
		return nil
	}
	return refuseImport(f.first[0].Message, f.first)
}

// RefuseImport is the error for a file that cannot be imported at all.
func RefuseImport(fault problem.Fault) error {
	return refuseImport(fault.Message, []problem.Fault{fault})
}

func refuseImport(message locale.Message, faults []problem.Fault) error {
	refusal := problem.InvalidImport.With(message)
	refusal.Faults = faults
	return refusal
}
