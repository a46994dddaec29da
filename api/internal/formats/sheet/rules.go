package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"dicepad/api/internal/formats/grid"
	"dicepad/api/internal/formats/lexicon"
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

// rulesByLabel has the rule sets under their ids and names, folded as names are. Built-in ones come first.
func rulesByLabel(house []*scoring.Rules) map[string][]*scoring.Rules {
	byLabel := map[string][]*scoring.Rules{}
	for label, id := range lexicon.Meanings("rule sets", domain.NameKey) {
		byLabel[label] = []*scoring.Rules{builtInRules(id)}
	}
	for _, rules := range slices.Concat(builtIn, house) {
		for _, label := range slices.Compact([]string{rules.ID, domain.NameKey(rules.Name)}) {
			byLabel[label] = append(byLabel[label], rules)
		}
	}
	return byLabel
}

// rulesNamed finds a rule set by its id, or else by a name that only one has. The export
// writes a house rule set's name beside its id, since in another household the id differs.
func (r *reader) rulesNamed(cells rulesCells) (*scoring.Rules, error) {
	text, name := shorten(cells.rules), shorten(cmp.Or(cells.name, cells.rules))
	byID, unknown := scoring.ParseRules(text)
	named := r.rulesByLabel[domain.NameKey(name)]
	if cells.name != "" {
		named = slices.DeleteFunc(slices.Clone(named), func(rules *scoring.Rules) bool {
			return !domain.IsRulesID(rules.ID)
		})
	}
	switch {
	case unknown == nil:
		return byID, nil
	case domain.IsRulesID(text) && r.rulesByLabel[text] != nil:
		return r.rulesByLabel[text][0], nil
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

// rulesBegun returns the rule set whose name a game's label begins with, as in "Yahtzee 2". A bare label has no more.
func (r *reader) rulesBegun(v *grid.Value) (rules *scoring.Rules, bare bool) {
	if v.Kind != grid.Text || len(v.Text) > longestHeader || domain.IsID(v.Text) {
		return nil, false
	}
	label := domain.NameKey(v.Text)
	bareLabel := strings.TrimRight(label, "!.")
	for name := label; name != ""; name = name[:max(0, strings.LastIndexAny(name, " !."))] {
		if named := r.rulesByLabel[name]; named != nil {
			return named[0], len(name) >= len(bareLabel)
		}
	}
	return nil, false
}

// findNamedRules notes the rule sets whose boxes the table may have besides the built-in ones.
func (t *table) findNamedRules() {
	know := func(rules *scoring.Rules) {
		if rules != nil && !slices.Contains(t.named, rules) {
			t.named = append(t.named, rules)
		}
	}
	know(t.options.Rules)
	rules, name, game := t.strongest(is(rulesRole)), t.first(is(rulesNameRole)), t.strongest(is(gameRole))
	for row := range t.body {
		if cells := rulesIn(row, rules, name); cells.rules != "" {
			found, _ := t.rulesNamed(cells) // its games will be refused
			know(found)
		} else if played, _ := t.rulesBegun(game.in(row)); played != nil && rules == nil {
			know(played)
			t.gameNamesRules = true
		}
	}
	for row, cell := range t.over(0, t.columns[len(t.columns)-1].index) {
		if titled := rulesMentioned(row.At(cell.Column()).Text); titled != nil && row.Number != t.header.Number {
			t.titled, cell.Accounted = titled, true
		}
	}
	t.titled = cmp.Or(t.titled, rulesMentioned(t.sheet.Name))
	know(t.titled)
}

// rulesMentioned returns the built-in rule set with the longest name that stands in a title, or nil.
func rulesMentioned(title string) (longest *scoring.Rules) {
	spaced := " " + strings.ToLower(strings.Join(headerWord.FindAllString(shorten(title), -1), " ")) + " "
	for _, rules := range builtIn {
		mentioned := strings.Contains(spaced, " "+strings.ToLower(rules.Name)+" ")
		if mentioned && (longest == nil || len(rules.Name) > len(longest.Name)) {
			longest = rules
		}
	}
	return longest
}

// gameCode is a label such as B or a17.
var gameCode = regexp.MustCompile(`^\S\S?$|^\S*\d\S*$|^g_`)

// namesOtherGame reports a cell of the game column that is neither a rule set nor a label such as Final or Game 2.
func (t *table) namesOtherGame(v *grid.Value) bool {
	if played, _ := t.rulesBegun(v); played != nil || v.Kind != grid.Text || t.closingLabel(v) != "" {
		return false
	}
	text := shorten(v.Text)
	return !gameCode.MatchString(text) &&
		slices.ContainsFunc(headerWord.FindAllString(text, -1), func(word string) bool {
			return hasLetters(word) && gameLabels[fold(word)] == "" && vocabulary[fold(word)] == ""
		})
}

// isOtherGame warns of the row of a game that dicepad does not score. One with no game or day goes with the row above.
func (t *table) isOtherGame(row grid.Row, aboveIs bool) bool {
	game := t.key[gameRole].in(row)
	if !t.gameNamesRules || game.IsBlank() {
		return aboveIs && t.key[dateRole].in(row).IsBlank()
	}
	isOther, name := t.namesOtherGame(game), shorten(game.Text)
	if isOther {
		t.warnAbout(name, t.place(row.Number, t.key[gameRole]), locale.Say("sheet.other_game", name))
	}
	return isOther
}

// askOfOtherGames is for a column of labels or names that may in fact say what was played.
func (t *table) askOfOtherGames() {
	if t.gameNamesRules || t.key[rulesRole] != nil || t.options.Rules != nil {
		return
	}
	var otherLabel, otherName string
	namesRules := false
	for row := range t.body {
		if v := t.key[gameRole].in(row); otherLabel == "" && t.namesOtherGame(v) && t.key[gameRole].holdsText() {
			otherLabel = shorten(v.Text)
		}
		v := t.key[gameNameRole].in(row)
		if _, bare := t.rulesBegun(v); bare {
			namesRules = true
		} else if otherName == "" && t.namesOtherGame(v) {
			otherName = shorten(v.Text)
		}
	}
	if c := t.key[gameRole]; otherLabel != "" {
		c.ask(locale.Say("question.other_games", c.caption(), otherLabel), "game")
	}
	if c := t.key[gameNameRole]; namesRules && otherName != "" {
		c.ask(locale.Say("question.game_names", c.caption(), otherName), "game_name", "game")
	}
}

// toldByTitle is true of a game whose rules nothing else tells.
func (d *draft) toldByTitle() bool {
	return d.titled != nil && d.played == nil && !slices.ContainsFunc(d.seats, (*draftSeat).hasBoxes)
}

// rulesOf goes by the file, then by the option, and then by the game's boxes or, if it has none, by the title.
func (d *draft) rulesOf() *scoring.Rules {
	if d.rules.rules != "" {
		rules, err := d.rulesNamed(d.rules)
		if err != nil {
			d.fault(d.place(d.row, d.key[rulesRole]), problem.MessageOf(err))
		}
		return cmp.Or(rules, scoring.DefaultRules())
	}
	if given := cmp.Or(d.played, d.options.Rules); given != nil {
		return given
	}
	if d.toldByTitle() && d.titled != scoring.DefaultRules() {
		d.warnAbout(d.titled.ID, d.place(d.row, nil), locale.Say("sheet.rules_from_title", d.titled.Name))
		return d.titled
	}
	possible := d.possible
	for _, seat := range d.seats {
		for _, e := range seat.entries {
			possible = d.narrow(possible, e.heading)
		}
	}
	if len(possible) == 0 || possible[0] == scoring.DefaultRules() {
		return scoring.DefaultRules()
	}
	d.warnAbout(possible[0].ID, d.place(d.row, nil), locale.Say("sheet.rules_from_boxes", possible[0].Name))
	return possible[0]
}
