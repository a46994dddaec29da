package importing

import (
	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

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
