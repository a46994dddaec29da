package importing

import (
	"cmp"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring/locale"
)

// renames lead from the key of a name in the file to the name that its player has now.
type renames map[string]string

// proveRenames counts an old name only if the player who had it sat in a game that the file repeats.
// Alone it proves nothing, and a name that is somebody's now stays theirs.
func (p *Plan) proveRenames(record *domain.Record, stored *Game) {
	for _, seat := range record.Seats {
		key := domain.NameKey(seat.Name)
		if p.players[key] != "" || p.renames[key] != "" {
			continue
		}
		if i := slices.IndexFunc(p.formerly[key], stored.seats); i >= 0 {
			p.renames[key] = p.names[p.formerly[key][i]]
			p.Warnings.Add(record.Source.Fault(locale.Say("import.renamed", seat.Name, p.renames[key])))
		}
	}
}

// followRenames keeps the new rows of a file with a player who has been renamed since its old ones.
func (p *Plan) followRenames() {
	if len(p.renames) == 0 {
		return
	}
	p.file.Players = slices.Clone(p.file.Players)
	for i, player := range p.file.Players {
		p.file.Players[i].Name = p.renames.present(player.Name)
	}
	games := p.file.Games
	p.file.Games = func(yield func(*domain.Record, error) bool) {
		for record, err := range games {
			if err == nil {
				p.renames.apply(record)
			}
			if !yield(record, err) {
				return
			}
		}
	}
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
