package bgstats

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"dicepad/api/internal/formats/jsonwalk"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

const (
	// yahtzeeOnBGG is the id at BoardGameGeek of Yahtzee, under all its local names.
	yahtzeeOnBGG = 2243
	maxListed    = 100_000
)

// library is what a file's plays refer to.
type library struct {
	fallback *scoring.Rules            // for an edition of Yahtzee whose name tells no rule set; nil for the default
	named    map[string]*scoring.Rules // by the key of each rule set's name
	rules    map[int]*scoring.Rules    // by the id of each title that dicepad scores
	players  map[int]player
	bearers  map[string]int // how many players have each name, by its key
	numbered map[int]string // the name in the file of each player who had to be given another
	seated   map[int]bool   // by the id of each player who is in a game
	tally                   // of which only the first time through the plays is reported
}

// tally counts what was not taken as it stood. A warning for each of a thousand other plays would hide the rest.
type tally struct {
	otherGames   int
	ignored      int
	teams        int
	noScore      int
	totalOnly    int
	noNote       int
	anonymous    int
	otherWinners int
}

// Read counts what will be left out. The plays are streamed from the file each time they are asked for.
// A game's name may name one of the household's own rule sets.
func Read(file io.ReaderAt, fallback *scoring.Rules, house []*scoring.Rules) (domain.File, error) {
	l := &library{
		fallback: fallback,
		named:    map[string]*scoring.Rules{},
		rules:    map[int]*scoring.Rules{},
		players:  map[int]player{},
		bearers:  map[string]int{},
		numbered: map[int]string{},
		seated:   map[int]bool{},
	}
	for _, rules := range slices.Concat(house, scoring.RuleSets()) { // so a built-in name wins
		l.named[domain.NameKey(rules.Name)] = rules
	}
	in := jsonwalk.New(file)
	for name := range in.Fields {
		switch name {
		case "players":
			jsonwalk.Keep(in, l.addPlayer)
		case "games":
			jsonwalk.Keep(in, l.addTitle)
		}
	}
	if err := in.Err(); err != nil {
		return domain.File{}, err
	}
	read := domain.File{Header: fingerprintPrefix, HasExactNames: true}
	read.Games = func(yield func(*domain.Record, error) bool) { jsonwalk.Games(file, "plays", l.record, yield) }
	for _, err := range read.Games {
		if err != nil {
			return read, err
		}
	}
	read.Warnings = l.warnings()
	return read, nil
}

func checkCount(i int) error {
	if i == maxListed {
		return domain.RefuseImport(problem.Cell{}.Fault(locale.Say("bgstats.too_many", maxListed)))
	}
	return nil
}

// addPlayer numbers namesakes, whom BG Stats tells apart by their ids and dicepad could not.
func (l *library) addPlayer(i int, p player) error {
	if key := domain.NameKey(p.Name); !p.Anonymous && key != "" {
		if l.bearers[key]++; l.bearers[key] > 1 {
			l.numbered[p.ID] = p.Name
			p.Name = domain.Numbered(strings.TrimSpace(p.Name), l.bearers[key])
		}
	}
	l.players[p.ID] = p
	return checkCount(i)
}

func (l *library) addTitle(i int, t title) error {
	if rules := l.rulesOf(t); rules != nil {
		l.rules[t.ID] = rules
	}
	return checkCount(i)
}

// rulesOf returns nil for some other game. Many have Yahtzee in their names, so that alone is not enough.
func (l *library) rulesOf(t title) *scoring.Rules {
	name := domain.NameKey(t.Name)
	if rules := l.named[name]; rules != nil || t.BGGID != yahtzeeOnBGG {
		return rules
	}
	var longest *scoring.Rules
	for _, rules := range scoring.RuleSets() {
		mentioned := strings.Contains(name, domain.NameKey(rules.Name))
		if mentioned && (longest == nil || len(rules.Name) > len(longest.Name)) {
			longest = rules
		}
	}
	return cmp.Or(longest, l.fallback, scoring.DefaultRules())
}

func (l *library) warnings() (warnings domain.Faults) {
	warn := func(count int, message locale.Message) {
		if count > 0 {
			warnings.Add(problem.Cell{Pointer: "/plays"}.Fault(message))
		}
	}
	warn(l.otherGames, locale.Say("bgstats.other_games", l.otherGames))
	warn(l.ignored, locale.Say("bgstats.ignored", l.ignored))
	warn(l.teams, locale.Say("bgstats.teams", l.teams))
	warn(l.noScore, locale.Say("bgstats.no_score", l.noScore))
	warn(l.totalOnly, locale.Say("bgstats.total_only", l.totalOnly))
	warn(l.noNote, locale.Say("bgstats.no_note", l.noNote))
	warn(l.otherWinners, locale.Say("bgstats.other_winners", l.otherWinners))
	warn(l.anonymous, locale.Say("bgstats.anonymous"))
	for _, id := range slices.Sorted(maps.Keys(l.numbered)) {
		if l.seated[id] {
			message := locale.Say("bgstats.namesakes", l.numbered[id], l.players[id].Name)
			warnings.Add(problem.Cell{Pointer: "/players"}.Fault(message))
		}
	}
	return warnings
}
