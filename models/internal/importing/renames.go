package importing

import (
	"cmp"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// renames lead from the key of a name in the file to the name that its player has now.
type renames map[string]string

// knowPlayersByID finds the file's players who are here under another name, since either side has renamed them.
// Somebody else who has such a player's name in the file gets a number, or the two would be taken for one.
func (p *Plan) knowPlayersByID() {
	found := map[string]bool{}
	var strangers []domain.PlayerRecord
	isKnown := func(id string) bool { return p.byID[id] != "" }
	inFile := map[string]bool{}
	p.file.Players = slices.Clone(p.file.Players)
	for i, player := range p.file.Players {
		inFile[domain.NameKey(player.Name)] = true
		spelling := domain.SpellingKey(player.Name)
		if domain.NameKey(p.spellings[spelling]) == domain.NameKey(player.Name) {
			delete(p.spellings, spelling) // so any other spelling in the file is somebody else
		}
		ids := append([]string{player.ID}, player.FormerIDs...)
		place := slices.IndexFunc(ids, isKnown)
		if place < 0 {
			strangers = append(strangers, player)
			continue
		}
		own, key := p.byID[ids[place]], domain.NameKey(player.Name)
		// An id that is known stays with the row that has it, which may be one that was merged.
		p.file.Players[i].ID, p.file.Players[i].FormerIDs = "", slices.DeleteFunc(ids, isKnown)
		if found[own] = true; p.players[key] != own && p.matches[key] == nil {
			p.renames[key] = p.names[own]
			p.file.Warnings.Add(problem.Cell{}.Fault(locale.Say("import.known_by_id", player.Name, p.names[own])))
		}
	}
	for _, player := range strangers {
		key := domain.NameKey(player.Name)
		if found[p.players[key]] && p.matches[key] == nil {
			name := domain.FreeName(player.Name, func(key string) bool { return p.players[key] != "" || inFile[key] })
			p.renames[key], inFile[domain.NameKey(name)] = name, true
		}
		// Earlier releases kept no ids. A duplicate may yet prove that whoever has an old name here is this player.
		for _, former := range player.FormerNames {
			if own := p.players[former]; own != "" && !found[own] {
				p.formerly[key] = append(p.formerly[key], own)
			}
		}
	}
}

// proveRenames counts an old name only if the player who had it sat in a game that the file repeats.
// Alone it proves nothing, and a name that is somebody's now stays theirs.
func (p *Plan) proveRenames(record *domain.Record, stored *Game) {
	for _, seat := range record.Seats {
		key, present := domain.NameKey(seat.Name), domain.NameKey(p.present(seat.Name))
		if p.players[present] != "" {
			continue
		}
		if i := slices.IndexFunc(p.formerly[present], stored.seats); i >= 0 {
			p.renames[key] = p.names[p.formerly[present][i]]
			p.file.Warnings.Add(record.Source.Fault(locale.Say("import.renamed", seat.Name, p.renames[key])))
		}
	}
}

// followRenames keeps the new rows of a file with a player who has been renamed since its old ones.
func (p *Plan) followRenames() {
	for i, player := range p.file.Players {
		p.noteNameInFile(player.Name)
		p.file.Players[i].Name = p.present(player.Name)
		if colour := player.Colour; len(p.names) > 0 || colour != nil && (*colour < 0 || *colour > maxListedNames) {
			p.file.Players[i].Colour = nil
		}
	}
	games := p.file.Games
	p.file.Games = func(yield func(*domain.Record, error) bool) {
		for record, err := range games {
			if err == nil {
				record = p.renamed(record)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// present returns the name that somebody in the file has here, which may only be spelled otherwise.
func (p *Plan) present(name string) string {
	name = cmp.Or(p.renames[domain.NameKey(name)], name)
	if p.players[domain.NameKey(name)] != "" {
		return name
	}
	spelling := domain.SpellingKey(name)
	if p.spellings[spelling] == "" && !p.file.HasExactNames {
		p.spellings[spelling] = name
	}
	return cmp.Or(p.spellings[spelling], name)
}

// renamed is for a record on its way in, whose seats and turns know their players by name.
// It is a copy, since a spreadsheet yields the same records each time.
func (p *Plan) renamed(original *domain.Record) *domain.Record {
	record, names := *original, map[string]string{}
	record.Seats, record.Turns = slices.Clone(record.Seats), slices.Clone(record.Turns)
	for i, seat := range record.Seats {
		p.noteNameInFile(seat.Name)
		name := p.present(seat.Name)
		names[seat.Name] = name
		record.Seats[i].Player, record.Seats[i].Name = name, name
	}
	for i, turn := range record.Turns {
		record.Turns[i].Player = names[turn.Player]
	}
	return &record
}
