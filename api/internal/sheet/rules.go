package sheet

import (
	"cmp"
	"slices"
	"strings"

	"dicepad/api/internal/grid"
	"dicepad/models/domain"
	"dicepad/scoring"
)

// Which rule set a game was played under.

// rulesCells are what a row says of its rules.
type rulesCells struct{ rules, name string }

type namedRules struct {
	rules *scoring.Rules
	err   error
}

// maxRulesNames bounds the work on a column that holds something else.
const maxRulesNames = 1000

func (r *reader) rulesNamed(cells rulesCells) (*scoring.Rules, error) {
	found, known := r.ruleSets[cells]
	if !known {
		if len(r.ruleSets) < maxRulesNames {
			found.rules, found.err = r.options.rulesNamed(shorten(cells.rules), shorten(cells.name))
			r.ruleSets[cells] = found
		} else {
			found.rules, found.err = scoring.ParseRules(shorten(cells.rules))
		}
	}
	return found.rules, found.err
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

// rulesBegun returns the rule set whose name a game's label is, or begins with as in "Yahtzee 2".
func (r *reader) rulesBegun(v *grid.Value) *scoring.Rules {
	if v.Kind != grid.Text || len(v.Text) > longestHeader || domain.IsID(v.Text) {
		return nil
	}
	name := strings.TrimRight(strings.ToLower(v.Text), "!.")
	for r.rulesByName[name] == nil && strings.Contains(name, " ") {
		name = name[:strings.LastIndex(name, " ")]
	}
	return r.rulesByName[name]
}

// findNamedRules notes the rule sets whose boxes the table may have besides the built-in ones.
func (t *table) findNamedRules() {
	know := func(rules *scoring.Rules) {
		if rules != nil && !slices.Contains(t.named, rules) {
			t.named = append(t.named, rules)
		}
	}
	know(t.options.Rules)
	rules, name := t.strongest(is(rulesRole)), t.first(is(rulesNameRole))
	for row := range t.body() {
		if cell := rules.in(row); !cell.IsBlank() {
			found, _ := t.rulesNamed(rulesCells{cell.Text, unescape(name.in(row).Text)}) // its games will be refused
			know(found)
		}
	}
}

// saysWhatWasPlayed reports a Game column that names a rule set in some rows.
func (t *table) saysWhatWasPlayed(c *column) bool {
	for row := range t.body() {
		if t.rulesBegun(c.in(row)) != nil {
			return true
		}
	}
	return false
}

// rulesOf goes by the file, then by the option, and then by which rule set has the game's boxes.
func (d *draft) rulesOf() *scoring.Rules {
	if d.rules.rules != "" {
		rules, err := d.table.rulesNamed(d.rules)
		if err != nil {
			d.fault(d.table.place(d.row, d.table.key.rules), domain.MessageOf(err))
		}
		return cmp.Or(rules, scoring.DefaultRules())
	}
	t := d.table
	if given := cmp.Or(d.played, t.options.Rules); given != nil {
		return given
	}
	possible := t.possible
	for _, seat := range d.seats {
		for _, e := range seat.entries {
			possible = t.narrow(possible, e.heading)
		}
	}
	if len(possible) == 0 || possible[0] == scoring.DefaultRules() {
		return scoring.DefaultRules()
	}
	t.warnOnce(t.place(d.row, nil), possible[0].ID, say("sheet.rules_from_boxes", possible[0].Name))
	return possible[0]
}
