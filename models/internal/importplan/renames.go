package importplan

import (
	"cmp"
	"slices"

	"dicepad/models/domain"
)

// renames lead from the key of a name in the file to the name that its player has now.
type renames map[string]string

// followRenames keeps the new rows of a file that was imported before with a player who has been renamed since.
func (p *Plan) followRenames() error {
	if len(p.renamed) == 0 {
		return nil
	}
	proven, err := p.provenRenames()
	if err != nil {
		return err
	}
	p.file.Players = slices.Clone(p.file.Players)
	for i, player := range p.file.Players {
		p.file.Players[i].Name = proven.present(player.Name)
	}
	games := p.file.Games
	p.file.Games = func(yield func(*domain.Record, error) bool) {
		for record, err := range games {
			if err == nil {
				proven.apply(record)
			}
			if !yield(record, err) {
				return
			}
		}
	}
	return nil
}

// provenRenames counts an old name only if it stands in one of the file's duplicates. Alone, it proves nothing.
func (p *Plan) provenRenames() (renames, error) {
	proven := renames{}
	for record, err := range p.file.Games {
		if err != nil {
			return nil, err
		}
		for _, seat := range record.Seats {
			key := domain.NameKey(seat.Name)
			if p.renamed[key] != "" && proven[key] == "" && p.isDuplicate(record) {
				proven[key] = p.renamed[key]
				p.Warnings.Add(record.Source.Fault(say("import.renamed", seat.Name, proven[key])))
			}
		}
	}
	return proven, nil
}

func (r renames) present(name string) string { return cmp.Or(r[domain.NameKey(name)], name) }

// apply is for a record on its way in, whose seats and turns know their players by name.
func (r renames) apply(record *domain.Record) {
	names := map[string]string{}
	for i, seat := range record.Seats {
		name := r.present(seat.Name)
		names[seat.Name] = name
		record.Seats[i].Player, record.Seats[i].Name = name, name
	}
	for i, turn := range record.Turns {
		record.Turns[i].Player = names[turn.Player]
	}
}
