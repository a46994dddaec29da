package sheet

import (
	"cmp"
	"slices"
	"strings"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// Which rule set a game was played under, and which of its boxes a header names.

// guessable are the rule sets that a sheet is taken to have without naming them in a Rules column or an option.
// Adding one would change what was read before: Castle could no longer be a player, nor Kniffel a game's label.
var guessable = slices.DeleteFunc(scoring.RuleSets(), func(rules *scoring.Rules) bool {
	return rules.ID != "yahtzee" && rules.ID != "yatzy"
})

func namesGuessableRules(text string) bool {
	rules, err := scoring.ParseRules(text)
	return err == nil && slices.Contains(guessable, rules)
}

// namesRules reports a cell that says which game was played, though Kniffel and Yacht are boxes too.
func (t *table) namesRules(text string) bool {
	named := func(rules *scoring.Rules) bool {
		return strings.EqualFold(rules.ID, text) || strings.EqualFold(rules.Name, text)
	}
	return namesGuessableRules(text) || slices.ContainsFunc(t.rules, named)
}

// rulesNamed finds a rule set by its id, or else by a name that only one has. The export
// writes a house rule set's name beside its id, since in another household the id differs.
func (o Options) rulesNamed(text, name string) (*scoring.Rules, error) {
	builtIn, unknown := scoring.ParseRules(text)
	if unknown == nil {
		return builtIn, nil
	}
	candidates := o.House
	if name == "" {
		name, candidates = text, append(scoring.RuleSets(), o.House...)
	}
	var named []*scoring.Rules
	for _, rules := range candidates {
		if rules.ID == text {
			return rules, nil
		}
		if domain.NameKey(rules.Name) == domain.NameKey(name) {
			named = append(named, rules)
		}
	}
	switch {
	case len(named) == 1:
		return named[0], nil
	case len(named) > 1:
		return nil, domain.Invalid(say("sheet.rules_ambiguous", name))
	case domain.IsRulesID(text):
		return nil, domain.Invalid(say("sheet.house_rules_missing", name))
	default:
		return nil, unknown
	}
}

// rulesCells are what a row says of its rules.
type rulesCells struct{ rules, name string }

func (l *layout) rulesIn(r row) rulesCells {
	return rulesCells{r.cell(l.column(rulesRole)), unescape(r.cell(l.column(rulesNameRole)))}
}

// findLayoutUnder is findLayout that also knows the boxes of the rule sets which the options and the table name.
func findLayoutUnder(options Options, t table) (*layout, error) {
	t.know(options.Rules)
	l, err := findLayout(t)
	if l == nil || !l.has(rulesRole) {
		return l, err
	}
	known, seen := len(t.rules), map[rulesCells]bool{}
	for r, err := range l.body() {
		if err != nil {
			return nil, err
		}
		if cells := l.rulesIn(r); !seen[cells] && len(seen) < maxRulesNames {
			seen[cells] = true
			rules, _ := options.rulesNamed(cells.rules, cells.name) // its games will be refused
			t.know(rules)
		}
	}
	if len(t.rules) == known {
		return l, nil
	}
	return findLayout(t)
}

// maxRulesNames bounds the work on a Rules column that holds something else.
const maxRulesNames = 1000

func (t *table) know(rules *scoring.Rules) {
	if rules != nil && !slices.Contains(guessable, rules) && !slices.Contains(t.rules, rules) {
		t.rules = append(t.rules, rules)
	}
}

// boxPrefix marks a header as a box's id, so that a house rule set can have a box called total.
const boxPrefix = "box:"

// readHeader leaves the name of a box as it is written, for each game's rules to read.
func (t *table) readHeader(text string) heading {
	if id, marked := strings.CutPrefix(strings.ToLower(text), boxPrefix); marked && len(t.rules) > 0 {
		return heading{role: boxRole, box: scoring.Box(id)}
	}
	h := readHeader(text)
	free := h.role == unknownRole || h.role == asideRole || h.role == boxRole || h.strength < 0
	for _, rules := range t.rules {
		if _, err := rules.ParseBox(text); free && err == nil {
			return heading{role: boxRole, box: scoring.Box(strings.ToLower(text))}
		}
	}
	return h
}

// rulesOf goes by the file, then by the option, and then by which rule set has the game's boxes.
func (g *gatherer) rulesOf(d *draft) *scoring.Rules {
	if d.rules.rules != "" {
		rules, err := g.options.rulesNamed(d.rules.rules, d.rules.name)
		if err != nil {
			d.fault(d.layout.cell(d.row, d.layout.column(rulesRole)), domain.MessageOf(err))
		}
		return cmp.Or(rules, scoring.DefaultRules())
	}
	if g.options.Rules != nil {
		return g.options.Rules
	}
	if hasBoxesOf(scoring.DefaultRules(), d) {
		return scoring.DefaultRules()
	}
	for _, rules := range guessable {
		if hasBoxesOf(rules, d) {
			g.warnOnce(d.layout.cell(d.row, -1), say("sheet.rules_from_boxes", rules.Name))
			return rules
		}
	}
	return scoring.DefaultRules()
}

// hasBoxesOf reports whether the rules have every box that the game's columns or rows name.
func hasBoxesOf(rules *scoring.Rules, d *draft) bool {
	foreign := func(h heading) bool {
		named := func(box scoring.BoxRule) bool { return box.ID == boxUnder(rules, h.box) }
		return h.role == boxRole && !slices.ContainsFunc(rules.Boxes, named)
	}
	hasForeign := func(seat *draftSeat) bool {
		return slices.ContainsFunc(seat.entries, func(e entry) bool { return foreign(*e.heading) })
	}
	return !slices.ContainsFunc(d.layout.headings, foreign) && !slices.ContainsFunc(d.seats, hasForeign)
}

// boxUnder lets any name of the box for five alike stand for the rule set's own, since people mix them up.
func boxUnder(rules *scoring.Rules, written scoring.Box) scoring.Box {
	if box, err := rules.ParseBox(string(written)); err == nil {
		return box
	}
	namesFiveAlike := func(other *scoring.Rules) bool { return other.FiveAlikeBox == written }
	if len(rules.Columns) == 1 && slices.ContainsFunc(guessable, namesFiveAlike) {
		return cmp.Or(rules.FiveAlikeBox, written)
	}
	return written
}
