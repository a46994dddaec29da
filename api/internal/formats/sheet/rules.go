package sheet

import (
	"cmp"
	"slices"
	"strings"

	"dicepad/api/internal/formats/grid"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// Which rule set a game was played under.

// rulesCells are what a row says of its rules.
type rulesCells struct{ rules, name string }

// rulesIn takes n/a and its like for a blank.
func rulesIn(row grid.Row, rules, name *column) rulesCells {
	if rules.in(row).IsBlank() {
		return rulesCells{}
	}
	return rulesCells{rules.in(row).Text, unescape(name.in(row).Text)}
}

type namedRules struct {
	rules *scoring.Rules
	err   error
}

// maxRulesNames bounds the work on a column that holds something else.
const maxRulesNames = 1000

// rulesNamed is findRules, asked once for equal cells.
func (r *reader) rulesNamed(cells rulesCells) (*scoring.Rules, error) {
	found, known := r.ruleSets[cells]
	if !known {
		if len(r.ruleSets) < maxRulesNames {
			found.rules, found.err = findRules(r.options.House, shorten(cells.rules), shorten(cells.name))
			r.ruleSets[cells] = found
		} else {
			found.rules, found.err = scoring.ParseRules(shorten(cells.rules))
		}
	}
	return found.rules, found.err
}

// findRules finds a rule set by its id, or else by a name that only one has. The export
// writes a house rule set's name beside its id, since in another household the id differs.
func findRules(house []*scoring.Rules, text, name string) (*scoring.Rules, error) {
	byID, unknown := scoring.ParseRules(text)
	if unknown == nil {
		return byID, nil
	}
	candidates := house
	if name == "" {
		name, candidates = text, slices.Concat(builtIn, house)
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
		return nil, problem.Invalid.New("sheet.rules_ambiguous", name)
	case domain.IsRulesID(text):
		return nil, problem.Invalid.New("sheet.house_rules_missing", name)
	default:
		return nil, unknown
	}
}

// rulesByLabel has what a Game column may call each rule set, folded as names are. A built-in name wins.
func rulesByLabel(house []*scoring.Rules) map[string]*scoring.Rules {
	yahtzee := scoring.DefaultRules()
	byLabel := map[string]*scoring.Rules{"yatzee": yahtzee, "yahzee": yahtzee, "yahtzy": yahtzee}
	for _, rules := range slices.Concat(house, builtIn) {
		byLabel[rules.ID], byLabel[domain.NameKey(rules.Name)] = rules, rules
	}
	return byLabel
}

// rulesBegun returns the rule set whose name a game's label begins with, as in "Yahtzee 2". A bare label has no more.
func (r *reader) rulesBegun(v *grid.Value) (rules *scoring.Rules, bare bool) {
	if v.Kind != grid.Text || len(v.Text) > longestHeader || domain.IsID(v.Text) {
		return nil, false
	}
	label := domain.NameKey(v.Text)
	name := strings.TrimRight(label, "!.")
	if rules := cmp.Or(r.rulesByLabel[label], r.rulesByLabel[name]); rules != nil {
		return rules, true
	}
	for r.rulesByLabel[name] == nil && strings.Contains(name, " ") {
		name = name[:strings.LastIndex(name, " ")]
	}
	return r.rulesByLabel[name], false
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
		if cells := rulesIn(row, rules, name); cells.rules != "" {
			found, _ := t.rulesNamed(cells) // its games will be refused
			know(found)
		}
	}
}

// saysWhatWasPlayed reports a Game column that names a rule set in some rows.
func (t *table) saysWhatWasPlayed(c *column) bool {
	for row := range t.body() {
		if rules, _ := t.rulesBegun(c.in(row)); rules != nil {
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
			d.fault(d.table.place(d.row, d.table.key.rules), problem.MessageOf(err))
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
	t.warnOnce(t.place(d.row, nil), possible[0].ID, locale.Say("sheet.rules_from_boxes", possible[0].Name))
	return possible[0]
}
