package sheet

import (
	"cmp"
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

// roleNames are those that a request may give. Any other role is shown as ignored.
var roleNames = []string{
	dateRole: "date", gameRole: "game", gameNameRole: "game_name", noteRole: "note", tagRole: "tag",
	rulesRole: "rules", rulesNameRole: "rules", playerRole: "player", boxNameRole: "box_name", scoresRole: "scores",
	pointsRole: "points", totalRole: "total", upperBonusRole: "bonus", yahtzeeBonusRole: "yahtzee_bonus",
	subtotalRole: "subtotal", ignoredRole: "ignored",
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
	o.column, o.role = column, role(slices.Index(roleNames, name))
	if box, isBox := strings.CutPrefix(name, boxPrefix); isBox && box != "" {
		o.role, o.box = boxRole, scoring.Box(box)
	}
	if !isColumn || o.role <= unknownRole {
		names := slices.Compact(slices.Sorted(slices.Values(roleNames)))[1:] // the first is empty
		return o, problem.Invalid.New("sheet.override", text, strings.Join(names, ", "))
	}
	return o, nil
}

func (o Override) isFor(sheet *grid.Sheet) bool {
	return o.sheet == "" || strings.EqualFold(o.sheet, sheet.Name) || strings.EqualFold(o.sheet, "'"+sheet.Name+"'")
}

// checkOverrides refuses one that would do nothing.
func checkOverrides(overrides []Override, sheets []*grid.Sheet) error {
	const maxOverrides = 1000
	if len(overrides) > maxOverrides {
		return problem.Invalid.New("sheet.override_count", maxOverrides)
	}
	seen := map[Override]bool{}
	for _, o := range overrides {
		name := strings.TrimPrefix(o.sheet+"!"+grid.Letter(o.column), "!")
		place := Override{sheet: strings.ToLower(strings.Trim(o.sheet, "'")), column: o.column}
		there := func(sheet *grid.Sheet) bool {
			filled := func(row grid.Row) bool { return row.At(o.column) != grid.Nothing }
			return o.isFor(sheet) && slices.ContainsFunc(sheet.Rows, filled)
		}
		switch {
		case seen[place]:
			return problem.Invalid.New("sheet.override_twice", name)
		case !o.IsRemembered && !slices.ContainsFunc(sheets, there):
			return problem.Invalid.New("sheet.override_nowhere", name)
		}
		seen[place] = true
	}
	return nil
}

// namesSheet reports a sheet that was named in giving a column a role, other than these.
func (r *reader) namesSheet(sheet *grid.Sheet, apartFrom ...role) bool {
	names := func(o Override) bool { return o.sheet != "" && o.isFor(sheet) && !slices.Contains(apartFrom, o.role) }
	return slices.ContainsFunc(r.options.Columns, names)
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
	if c.role != boxRole {
		return cmp.Or(roleNames[c.role], roleNames[ignoredRole])
	}
	for _, rules := range slices.Concat(t.named, t.possible) {
		if box := t.boxUnder(rules, &c.heading); box != "" {
			return boxPrefix + string(box)
		}
	}
	return boxPrefix + string(c.box)
}
