package domain

import "iter"

// File is what a reader made of an imported file.
type File struct {
	Players []PlayerRecord
	// Rules are the house rule sets that it brings along, under the ids that they had elsewhere.
	Rules []RuleSet
	// Games is read twice, to check and then to store, so that it need not fit in memory.
	Games    iter.Seq2[*Record, error]
	Warnings Faults
	// Columns are those of a spreadsheet.
	Columns []Column
}

// Column says how a column of a spreadsheet was read.
type Column struct{ Sheet, Letter, Header, Role string }

// Record is a game as a file holds it, on its way out or in.
type Record struct {
	Game
	// Fingerprints tell an import that it has seen the game before: they are
	// the ids that it had elsewhere, or a digest of its values.
	Fingerprints []string

	// Source and Faults are only for a game on its way in. One with faults is not imported.
	Source Cell
	Faults []Fault
	// FromSheet is true of all a spreadsheet's games. Their rows may tell of games that got here another way.
	FromSheet bool
}

// PlayerRecord is a player as a file holds one.
type PlayerRecord struct {
	ID   string // an import makes a new one
	Name string
	// MergedNames also lead to the player.
	MergedNames []string
	// FormerNames were given up in a rename, and are written as NameKey gives them. Only an import goes by them.
	FormerNames []string
	Archived    bool
}

// MaxFormerNames is how many former names are kept of a player.
const MaxFormerNames = 100

// Preview is a game of a file as an import understood it.
type Preview struct {
	Game
	Duplicate bool
}
