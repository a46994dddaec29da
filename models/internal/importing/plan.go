// Package importing decides what becomes of each game in a file: it is new, a
// duplicate, or refused. It is told what a household has, and reads no database.
package importing

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// These bound the time and memory that a file can take with new names. One that comes with a seat costs twice as much.
const (
	maxListedNames = 100_000
	maxSeatedNames = 50_000
)

// Outcome is what becomes of a file.
type Outcome struct {
	Imported, Duplicates, Skipped int
	// Differing counts the duplicates that have other results in the file.
	Differing  int
	NewPlayers []string
	Warnings   []problem.Fault
	// Preview is the first games that are not refused.
	Preview []domain.Record
	// Players says who each name in the file is here.
	Players []domain.NameInFile
	Columns []problem.Column
	// Remembered is the import whose choices were used, or "".
	Remembered string
}

const previewGames = 20

// Plan is what is learnt from checking a whole file against a household.
type Plan struct {
	Outcome
	// Known leads from the key of a name to the player who had it when the import began, or whom it made of it.
	Known map[string]string
	// OwnRules leads from the id of a rule set in the file to the household's equal one. NewRules have none.
	OwnRules map[string]*scoring.Rules
	NewRules []domain.RuleSet
	// Rematches lead from the id that a game has in the file to that of its rematch.
	Rematches map[string]string
	// Faults are those of the skipped games. The file's warnings have them too.
	Faults domain.Faults

	file       domain.File
	wanted     []bool              // for each game of the file, whether to store it
	twins      map[int]bool        // the places in the file of the games that are duplicates by their results
	seen       map[string]*Game    // by fingerprint; nil for an earlier game of the file
	clients    map[string]bool     // the client ids that are taken
	players    map[string]string   // from the key of each name to who it leads to
	formerly   map[string][]string // from the key of a name to the players who gave it up
	names      map[string]string   // by the id of each stored player
	byID       map[string]string   // from an id, here or elsewhere, to a stored player
	renames    map[string]string   // from the key of a name in the file to the name that its player has now
	lookalikes map[dayResult][]*Game
	matches    map[string]*matched // by the key of a name in the file

	spellings map[string]string // from a SpellingKey to the name that stands for all such
	inFile    map[string]bool   // by the key of each name in the file
}

// Make checks a whole file.
func Make(ctx context.Context, reading Reading, has Holdings) (*Plan, error) {
	p := newPlan(reading)
	p.index(has)
	p.matchRules(has.Rules)
	if err := p.applyMatches(reading.Choices.Values["player"]); err != nil {
		return nil, err
	}
	p.knowPlayersByID()
	if err := p.recognize(ctx, has.Games); err != nil {
		return nil, err
	}
	p.noteListedPlayers()
	listed := p.Names()
	if listed-len(has.Players) > maxListedNames {
		return nil, tooManyNames()
	}
	var lookalike error
	needed := map[string]bool{} // by the id of each rule set that has games
	for record, err := range p.file.Games {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		record = p.renamed(record)
		wanted := p.judge(record, p.twins[len(p.wanted)])
		if p.Names()-listed > maxSeatedNames {
			return nil, tooManyNames()
		}
		if p.wanted = append(p.wanted, wanted); wanted && lookalike == nil {
			lookalike = p.checkIsNoLookalike(record)
		}
		if record.Rules != nil {
			needed[record.Rules.ID] = needed[record.Rules.ID] || wanted
		}
	}
	// A rule set none of whose games is new was imported before, and has been renamed since.
	p.NewRules = slices.DeleteFunc(p.NewRules, func(set domain.RuleSet) bool {
		isNeeded, hasGames := needed[set.ID]
		return hasGames && !isNeeded
	})
	if reading.contradicts != "" && p.Imported > 0 {
		return nil, readAnotherWay(reading.contradicts)
	}
	return p, cmp.Or(lookalike, p.checkMatches(reading.asked.Values["player"]))
}

func newPlan(reading Reading) *Plan {
	return &Plan{
		OwnRules:   map[string]*scoring.Rules{},
		Rematches:  map[string]string{},
		Outcome:    Outcome{Columns: reading.Columns, Remembered: reading.Remembered},
		file:       reading.File,
		twins:      map[int]bool{},
		seen:       map[string]*Game{},
		clients:    map[string]bool{},
		players:    map[string]string{},
		formerly:   map[string][]string{},
		names:      map[string]string{},
		Known:      map[string]string{},
		byID:       map[string]string{},
		renames:    map[string]string{},
		lookalikes: map[dayResult][]*Game{},
		matches:    map[string]*matched{},
		spellings:  map[string]string{},
		inFile:     map[string]bool{},
	}
}

func tooManyNames() error {
	message := locale.Say("import.too_many_names", maxListedNames, maxSeatedNames)
	return domain.RefuseImport(problem.Cell{}.Fault(message))
}

// Names counts the names that the household will have after the import.
func (p *Plan) Names() int { return len(p.players) }

// judge counts a game, and reports whether to store it.
func (p *Plan) judge(record *domain.Record, hasTwin bool) bool {
	if len(record.Faults) > 0 {
		p.skip(record.Faults...)
		return false
	}
	if record.NextGame != "" {
		p.Rematches[record.ID] = record.NextGame
	}
	if stored, seen := p.find(record); seen || hasTwin {
		p.Duplicates++
		p.noteDifference(record, stored)
		p.notePreview(record, true)
		return false
	}
	if err := p.checkSeats(record); err != nil {
		p.skip(record.Source.Fault(problem.MessageOf(err)))
		return false
	}
	for _, fingerprint := range record.Fingerprints {
		p.seen[fingerprint] = nil
	}
	for _, seat := range record.Seats {
		p.notePlayer(domain.PlayerRecord{Name: seat.Name})
	}
	if record.ClientID != "" && p.clients[record.ClientID] {
		p.file.Warnings.Add(record.Source.Fault(locale.Say("import.client_id_taken", record.ClientID)))
	}
	p.clients[record.ClientID] = true
	p.Imported++
	p.notePreview(record, false)
	return true
}

func (p *Plan) notePreview(record *domain.Record, duplicate bool) {
	if len(p.Preview) < previewGames {
		p.Preview = append(p.Preview, domain.Record{Game: record.Game, Duplicate: duplicate})
	}
}

// Summary completes the outcome. Its preview is under the household's own rule sets, where it has them by now.
func (p *Plan) Summary() Outcome {
	for i, game := range p.Preview {
		p.Preview[i].Rules = cmp.Or(p.OwnRules[game.Rules.ID], game.Rules)
	}
	for i, player := range p.Players {
		present := p.present(player.Name)
		who := p.players[domain.NameKey(present)]
		p.Players[i].Player, p.Players[i].IsNew = cmp.Or(p.names[who], present), who != "" && p.names[who] == ""
	}
	p.Warnings = p.file.Warnings.Warnings()
	return p.Outcome
}

// noteDifference warns of a game that was played on, or corrected, in only one of the two households.
func (p *Plan) noteDifference(record *domain.Record, stored *Game) {
	if !p.file.IsExport || stored == nil {
		return
	}
	if ResultsOf(record.Table, func(seat scoring.Seat) string { return p.whoIs(seat.Name) }) != stored.Results {
		p.Differing++
		names := make([]string, len(record.Seats))
		for i, seat := range record.Seats {
			names[i] = seat.Name
		}
		p.file.Warnings.Add(record.Source.Fault(locale.Say("import.differing", stored.id(), strings.Join(names, ", "))))
	}
}

func (p *Plan) skip(faults ...problem.Fault) {
	p.Skipped++
	p.Faults.Add(faults...)
	for _, fault := range faults {
		if !p.file.Warnings.Full() {
			fault = fault.Fault(locale.Say("import.left_out", fault.Message))
		}
		p.file.Warnings.Add(fault)
	}
}

// find looks a game up by its fingerprints.
func (p *Plan) find(record *domain.Record) (stored *Game, seen bool) {
	for _, fingerprint := range record.Fingerprints {
		if stored, seen := p.seen[fingerprint]; seen {
			return stored, true
		}
	}
	return nil, false
}

// whoIs returns something equal for names that lead to one player.
func (p *Plan) whoIs(name string) string {
	key := domain.NameKey(name)
	return cmp.Or(p.players[key], key)
}

func (p *Plan) notePlayer(player domain.PlayerRecord) {
	key := domain.NameKey(player.Name)
	if p.players[key] == "" {
		p.players[key] = key
		p.NewPlayers = append(p.NewPlayers, player.Name)
	}
	for _, name := range player.MergedNames {
		merged := domain.NameKey(name)
		p.players[merged] = cmp.Or(p.players[merged], p.players[key])
	}
}

func (p *Plan) checkSeats(record *domain.Record) error {
	if err := domain.CheckSeatCount(len(record.Seats)); err != nil {
		return err
	}
	seatedAs := map[string]string{}
	for _, seat := range record.Seats {
		who := p.whoIs(seat.Name)
		if other, twice := seatedAs[who]; twice {
			return problem.Invalid.New("import.same_player", other, seat.Name)
		}
		seatedAs[who] = seat.Name
	}
	return nil
}
