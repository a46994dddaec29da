package bgstats

import (
	"cmp"
	"fmt"
	"io"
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

// Options settle what a file itself may leave open.
type Options struct {
	// Rules are for an edition of Yahtzee whose name tells no rule set. Nil means the default.
	Rules *scoring.Rules
	// House are the household's own rule sets, which a game's name may name.
	House []*scoring.Rules
}

// library is what a file's plays refer to.
type library struct {
	options  Options
	named    map[string]*scoring.Rules // by the key of each rule set's name
	rules    map[int]*scoring.Rules    // by the id of each title that dicepad scores
	players  map[int]player
	bearers  map[string]int // how many players have each name, by its key
	numbered map[int]string // the name in the file of each player who had to be given another
}

// Read counts what will be left out. The plays are streamed from the file each time they are asked for.
func Read(file io.ReaderAt, options Options) (read domain.File, err error) {
	l := newLibrary(options)
	in := jsonwalk.New(file)
	if err := in.EachField(func(name string) error { return l.readField(in, name) }); err != nil {
		return read, in.Refusal(err)
	}
	counted := newTally()
	err = l.eachGame(file, counted, func(*domain.Record, error) bool { return true })
	read.Header, read.HasExactNames = fingerprintPrefix, true
	read.Warnings = counted.warnings(l)
	read.Games = func(yield func(*domain.Record, error) bool) {
		if err := l.eachGame(file, newTally(), yield); err != nil {
			yield(nil, err)
		}
	}
	return read, err
}

func (l *library) eachGame(file io.ReaderAt, t *tally, yield func(*domain.Record, error) bool) error {
	return jsonwalk.Stream(file, "plays", func(i int, p play) bool {
		record := l.record(i, p, t)
		return record == nil || yield(record, nil)
	})
}

func newLibrary(options Options) *library {
	l := &library{
		options:  options,
		named:    map[string]*scoring.Rules{},
		rules:    map[int]*scoring.Rules{},
		players:  map[int]player{},
		bearers:  map[string]int{},
		numbered: map[int]string{},
	}
	for _, rules := range slices.Concat(options.House, scoring.RuleSets()) { // so a built-in name wins
		l.named[domain.NameKey(rules.Name)] = rules
	}
	return l
}

func (l *library) readField(in *jsonwalk.Walker, name string) error {
	switch name {
	case "players":
		return jsonwalk.Keep(in, l.addPlayer)
	case "games":
		return jsonwalk.Keep(in, l.addTitle)
	default:
		return in.Skip()
	}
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
			p.Name = withNumber(p.Name, l.bearers[key])
		}
	}
	l.players[p.ID] = p
	return checkCount(i)
}

func withNumber(name string, number int) string {
	return fmt.Sprintf("%.50s (%d)", strings.TrimSpace(name), number)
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
	return cmp.Or(longest, l.options.Rules, scoring.DefaultRules())
}
