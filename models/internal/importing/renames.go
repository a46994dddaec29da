package importing

import (
	"cmp"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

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

// noteListedPlayers gives the players that the file lists their present names.
func (p *Plan) noteListedPlayers() {
	for i, player := range p.file.Players {
		p.noteNameInFile(player.Name)
		p.file.Players[i].Name = p.present(player.Name)
		if colour := player.Colour; len(p.names) > 0 || colour != nil && (*colour < 0 || *colour > maxListedNames) {
			p.file.Players[i].Colour = nil
		}
	}
	for _, player := range p.file.Players {
		p.notePlayer(player)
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

// renamed keeps the new rows of a file with a player who has been renamed since its old ones.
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

// A match says who a name in the file is here. It counts as a rename, which nothing else then overrules.

// matched is a match, and what the file's duplicates say of it.
type matched struct {
	// importID brought a game that has the name. agrees is true if the player sits in any such game.
	importID string
	agrees   bool
}

func (p *Plan) applyMatches(texts []string) error {
	for _, text := range texts {
		match, err := domain.ParseMatch(text)
		if err != nil {
			return err
		}
		name, key := match.Player, domain.NameKey(match.Name)
		if domain.IsID(name) {
			if name = p.names[p.byID[name]]; name == "" {
				return problem.UnknownPlayer.New("player.not_found", match.Player)
			}
		}
		if p.matches[key] != nil {
			return problem.Invalid.New("import.match_twice", match.Name)
		}
		p.renames[key], p.matches[key] = name, &matched{}
	}
	return nil
}

func (p *Plan) compareMatches(record *domain.Record, stored *Game) {
	for _, seat := range record.Seats {
		if m := p.matches[domain.NameKey(seat.Name)]; m != nil && stored.ImportID != "" {
			m.importID = stored.ImportID
			m.agrees = m.agrees || stored.seats(p.whoIs(p.present(seat.Name)))
		}
	}
}

// checkMatches refuses a match that the request makes in vain: its name is mistyped, or is somebody else already.
func (p *Plan) checkMatches(asked []string) error {
	for _, text := range asked {
		match, _ := domain.ParseMatch(text) // it has been applied
		switch key := domain.NameKey(match.Name); {
		case !p.inFile[key] && p.Skipped == 0:
			return problem.Invalid.New("import.match_nowhere", match.Name)
		case p.matches[key].importID != "" && !p.matches[key].agrees:
			return readAnotherWay(p.matches[key].importID)
		}
	}
	return nil
}

func readAnotherWay(importID string) error {
	return problem.Conflict.New("import.read_another_way", importID)
}

func (p *Plan) noteNameInFile(name string) {
	if key := domain.NameKey(name); !p.inFile[key] {
		p.inFile[key], p.Players = true, append(p.Players, domain.NameInFile{Name: name})
	}
}
