package models

import (
	"cmp"
	"slices"
)

// followRenames keeps the new rows of a file that was imported before with a player who has been renamed since.
// An old name alone proves nothing, so it counts only if it stands in one of the file's duplicates.
func (p *importPlan) followRenames(file File) (File, error) {
	if len(p.renamed) == 0 {
		return file, nil
	}
	proven := map[string]string{}
	for record, err := range file.Games {
		if err != nil {
			return file, err
		}
		for _, seat := range record.Seats {
			if key := NameKey(seat.Name); p.renamed[key] != "" && proven[key] == "" && p.isDuplicate(record) {
				proven[key] = p.renamed[key]
				file.Warnings.Add(record.Source.Faultf("%s was taken to be %s, who had that name when this file was imported before.", seat.Name, proven[key]))
			}
		}
	}

	present := func(name string) string { return cmp.Or(proven[NameKey(name)], name) }
	file.Players = slices.Clone(file.Players)
	for i := range file.Players {
		file.Players[i].Name = present(file.Players[i].Name)
	}
	games := file.Games
	file.Games = func(yield func(*Record, error) bool) {
		for record, err := range games {
			if err == nil {
				record.rename(present)
			}
			if !yield(record, err) {
				return
			}
		}
	}
	return file, nil
}

// rename is for a record on its way in, whose seats and turns know their players by name.
func (r *Record) rename(present func(string) string) {
	names := map[string]string{}
	for i, seat := range r.Seats {
		names[seat.Name] = present(seat.Name)
		r.Seats[i].Player, r.Seats[i].Name = names[seat.Name], names[seat.Name]
	}
	for i, turn := range r.Turns {
		r.Turns[i].Player = names[turn.Player]
	}
}
