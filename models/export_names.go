package models

import (
	"fmt"

	"dicepad/models/domain"
)

// namebook holds the names that an export has given out. A file knows its players by name alone.
type namebook struct {
	names map[string]string // by the id of each player
	taken map[string]bool   // by the key of each name
}

func newNamebook() namebook { return namebook{map[string]string{}, map[string]bool{}} }

// hasName is false of a merged row whose name has gone to its heir.
func (row playerRow) hasName() bool { return row.NameKey != row.ID }

func (b namebook) enter(rows []playerRow) {
	for _, row := range rows {
		if row.hasName() {
			b.of(row.ID, row.Name)
		}
	}
}

// of returns the name that a player had when first seen. A newcomer with a name that was given out gets a number.
func (b namebook) of(id, present string) string {
	if name, known := b.names[id]; known {
		return name
	}
	name := present
	for number := 2; b.taken[domain.NameKey(name)]; number++ {
		name = fmt.Sprintf("%.50s (%d)", present, number)
	}
	b.names[id], b.taken[domain.NameKey(name)] = name, true
	return name
}

// record gathers all the names of a player, and of those who were merged into them.
func (b namebook) record(heir playerRow, merged []playerRow) PlayerRecord {
	record := PlayerRecord{ID: heir.ID, Name: b.of(heir.ID, heir.Name), Archived: heir.Archived}
	heir.NameKey = domain.NameKey(record.Name)
	heir.remember() // drops the name in the file, if it was given up meanwhile
	for _, row := range merged {
		heir.remember(row.formerKeys()...)
		if row.hasName() || b.names[row.ID] != "" {
			record.MergedNames = append(record.MergedNames, b.of(row.ID, row.Name))
		}
	}
	record.FormerNames = heir.formerKeys()
	return record
}
