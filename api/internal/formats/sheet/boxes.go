package sheet

import (
	"cmp"
	"slices"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring"
)

// Which box a heading names, and which rule set the boxes point to.

var (
	builtIn = scoring.RuleSets()
	// common are the rule sets whose boxes every export has columns for, and whose names count as boxes anywhere.
	common = []*scoring.Rules{builtInRules("yahtzee"), builtInRules("yatzy")}
	// tellingNames are the names of boxes that only one game has, though another has the same boxes.
	tellingNames = map[string]*scoring.Rules{"kniffel": builtInRules("kniffel"), "yacht": builtInRules("yacht")}
)

func builtInRules(id string) *scoring.Rules {
	return builtIn[slices.IndexFunc(builtIn, func(rules *scoring.Rules) bool { return rules.ID == id })]
}

// inNamedRules returns the heading as a box, if it is free to be one and a rule set that the table names has it.
func (t *table) inNamedRules(h heading) heading {
	if h.role > gameColumnRole && h.role != boxRole && h.strength > vague || h.forced {
		return h
	}
	for _, rules := range t.named {
		if box := t.boxUnder(rules, &h); box != "" {
			return heading{role: boxRole, text: h.text, box: cmp.Or(h.box, box)}
		}
	}
	return h
}

// lineHeading is what the label of a line on a card means.
func (t *table) lineHeading(label *grid.Value) heading {
	h := *t.headingOf(label)
	if h.explains != "" {
		h.role, h.box = boxRole, h.explains
	} else if h.role == pointsRole {
		h.role = totalRole
	}
	return h
}

// readInContext settles the headings of a card, in their order, whose meaning depends on their neighbours.
func (t *table) readInContext(headings []*heading) {
	boxes, lastBox := 0, -1
	for i, h := range headings {
		if *h = t.inNamedRules(*h); h.role == boxRole {
			boxes, lastBox = boxes+1, i
		}
	}
	totals := countIf(headings, func(h *heading) bool { return h.role == totalRole })
	houses := countIf(headings, func(h *heading) bool { return h.box == "full_house" })
	sixes := slices.IndexFunc(headings, func(h *heading) bool { return h.box == "sixes" })
	bonusSeen := false
	for i, h := range headings {
		afterSixes := sixes >= scoring.Faces-1 && i > sixes && i <= sixes+3 && i < lastBox
		switch {
		case h.forced:
		case h.rare && boxes < scoring.Faces:
			h.role = unknownRole
		case houses > 1 && fold(h.text) == "hus": // beside Kåk or Hytte, it is two times three alike
			h.box = "castle"
		case h.role == totalRole && h.strength < saysGrand && afterSixes && (h.strength < saysScore || totals > 1):
			*h = heading{role: subtotalRole, words: words{"upper"}}
		case h.role == upperBonusRole && bonusSeen && !afterSixes:
			h.role = yahtzeeBonusRole
		}
		bonusSeen = bonusSeen || h.role == upperBonusRole
	}
}

type boxQuestion struct {
	rules *scoring.Rules
	text  string
	box   scoring.Box
}

// boxUnder returns the box that a heading names in a rule set, or "".
// Any name of the box for five alike stands for the rule set's own, since people mix them up.
func (r *reader) boxUnder(rules *scoring.Rules, h *heading) scoring.Box {
	question := boxQuestion{rules, h.text, h.box}
	box, known := r.boxes[question]
	if known {
		return box
	}
	for _, name := range []string{h.text, string(h.box)} {
		if found, err := rules.ParseBox(name); err == nil && box == "" && len(name) <= longestHeader {
			box = found
		}
	}
	if box == "" && len(rules.Columns) == 1 && (h.box == "yahtzee" || h.box == "yatzy") {
		box = rules.FiveAlikeBox
	}
	if len(r.boxes) < maxHeadings {
		r.boxes[question] = box
	}
	return box
}

// narrow returns the rule sets that have a heading's box, the likeliest first.
func (r *reader) narrow(possible []*scoring.Rules, h *heading) []*scoring.Rules {
	if h.role != boxRole {
		return possible
	}
	lacks := func(rules *scoring.Rules) bool { return r.boxUnder(rules, h) == "" }
	if told := tellingNames[fold(h.text)]; slices.Contains(possible, told) && possible[0] != told {
		possible = append([]*scoring.Rules{told}, possible...)
	}
	if slices.ContainsFunc(possible, lacks) {
		return slices.DeleteFunc(slices.Clone(possible), lacks)
	}
	return possible
}
