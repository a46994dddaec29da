package sheet

import (
	"maps"
	"slices"
	"strings"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// role is what a column holds, or on a card, what a row does.
// The order matters: roles are compared, to tell the groups below apart.
type role int

const (
	unknownRole role = iota // which may be a player's name
	ignoredRole
	gameColumnRole // such as "Game 2"
	// These say which game a row belongs to.
	dateRole
	gameRole
	gameNameRole
	noteRole
	tagRole
	rulesRole
	rulesNameRole
	// These say whose points a row has, and for what.
	playerRole
	boxNameRole
	// The roles from here on hold points.
	scoresRole // of the player in the header
	pointsRole // of the box in the row
	boxRole
	totalRole
	upperBonusRole
	yahtzeeBonusRole
	subtotalRole
)

// boxPrefix marks a role or a header as a box's id, so that a house rule set can have a box called total.
const boxPrefix = "box:"

var rolesByName = map[string]role{
	"date": dateRole, "game": gameRole, "game_name": gameNameRole, "note": noteRole, "tag": tagRole, "rules": rulesRole,
	"player": playerRole, "scores": scoresRole, "box_name": boxNameRole, "points": pointsRole, "total": totalRole,
	"bonus": upperBonusRole, "yahtzee_bonus": yahtzeeBonusRole, "subtotal": subtotalRole, "ignored": ignoredRole,
}

// Override gives a column its role.
type Override struct {
	sheet  string // empty for every sheet
	column int
	role   role
	box    scoring.Box
	// IsRemembered lets it name a column that the file no longer has.
	IsRemembered bool
}

// ParseOverride reads C:scores, or Sheet 2!D:ignored.
func ParseOverride(text string) (o Override, err error) {
	rest := text
	if end := strings.LastIndex(text, "!"); end >= 0 {
		o.sheet, rest = text[:end], text[end+1:]
	}
	letters, name, _ := strings.Cut(strings.ToLower(rest), ":")
	column, isColumn := grid.ParseLetter(letters)
	o.column, o.role = column, rolesByName[name]
	if box, isBox := strings.CutPrefix(name, boxPrefix); isBox && box != "" {
		o.role, o.box = boxRole, scoring.Box(box)
	}
	if !isColumn || o.role == unknownRole {
		return o, problem.Invalid.New("sheet.override", text, strings.Join(slices.Sorted(maps.Keys(rolesByName)), ", "))
	}
	return o, nil
}

func (o Override) isFor(sheet *grid.Sheet) bool {
	return o.sheet == "" || strings.EqualFold(o.sheet, sheet.Name) || strings.EqualFold(o.sheet, "'"+sheet.Name+"'")
}

const maxOverrides = 1000

// checkOverrides refuses one that would do nothing.
func checkOverrides(overrides []Override, sheets []*grid.Sheet) error {
	if len(overrides) > maxOverrides {
		return problem.Invalid.New("sheet.override_count", maxOverrides)
	}
	for i, o := range overrides {
		name := strings.TrimPrefix(o.sheet+"!"+grid.Letter(o.column), "!")
		same := func(other Override) bool {
			sameSheet := strings.EqualFold(strings.Trim(other.sheet, "'"), strings.Trim(o.sheet, "'"))
			return sameSheet && other.column == o.column
		}
		there := func(sheet *grid.Sheet) bool {
			filled := func(row grid.Row) bool { return row.Cell(o.column) != nil }
			return o.isFor(sheet) && slices.ContainsFunc(sheet.Rows, filled)
		}
		switch {
		case slices.ContainsFunc(overrides[:i], same):
			return problem.Invalid.New("sheet.override_twice", name)
		case !o.IsRemembered && !slices.ContainsFunc(sheets, there):
			return problem.Invalid.New("sheet.override_nowhere", name)
		}
	}
	return nil
}

// namesSheet reports a sheet that was named in giving a column a role which passes a test.
func (r *reader) namesSheet(sheet *grid.Sheet, test func(role) bool) bool {
	names := func(o Override) bool { return o.sheet != "" && o.isFor(sheet) && test(o.role) }
	return slices.ContainsFunc(r.options.Columns, names)
}

func anyRole(role) bool { return true }

func anyUse(r role) bool { return r != ignoredRole }

// forcedStrength beats that of any header.
const forcedStrength = 100

func (t *table) applyOverrides() {
	for _, o := range t.options.Columns {
		if c := t.first(func(c *column) bool { return c.index == o.column }); c != nil && o.isFor(t.sheet) {
			c.heading = heading{role: o.role, box: o.box, name: c.name, strength: forcedStrength}
			c.forced = true
		}
	}
}

// maxColumnsShown bounds the reply to a file of many tables.
const maxColumnsShown = 20_000

// describeColumns says how each column was read. Tables under each other that agree are described once.
func describeColumns(tables []*table) (described []problem.Column) {
	seen := map[[4]string]bool{}
	for _, t := range tables {
		for _, c := range t.columns {
			d := problem.Column{
				Sheet: t.sheet.Name, Letter: grid.Letter(c.index), Header: c.title(), Role: t.roleName(c),
				Question: c.question, Answers: c.answers,
			}
			if key := [4]string{d.Sheet, d.Letter, d.Header, d.Role}; !seen[key] && len(described) < maxColumnsShown {
				seen[key], described = true, append(described, d)
			}
		}
	}
	return described
}

func (t *table) roleName(c *column) string {
	if c.role == boxRole {
		for _, rules := range slices.Concat(t.named, t.possible) {
			if box := t.boxUnder(rules, &c.heading); box != "" {
				return boxPrefix + string(box)
			}
		}
		return boxPrefix + string(c.box)
	}
	for name, r := range rolesByName {
		if r == c.role || r == rulesRole && c.role == rulesNameRole {
			return name
		}
	}
	return "ignored"
}
