package domain

import (
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// RuleSet is a rule set as a household has it.
type RuleSet struct {
	*scoring.Rules
	// Base is the id of the rule set that it was made from. A built-in one has none.
	Base     string
	Archived bool
	// Seq rises with each house rule set that is made. It is 0 for a built-in one.
	Seq int
}

// DefineRules is scoring.Define, with the rule set's name and its labels trimmed and checked as names are.
func DefineRules(id string, d scoring.Definition) (rules *scoring.Rules, err error) {
	if d.Name, err = CleanName(d.Name); err != nil {
		return nil, problem.At("/name", err)
	}
	d.Lower = slices.Clone(d.Lower)
	for i, box := range d.Lower {
		if box.Label == "" {
			continue
		}
		if d.Lower[i].Label, err = CleanName(norm.NFC.String(box.Label)); err != nil {
			return nil, problem.At(fmt.Sprintf("/lower/%d/label", i), err)
		}
	}
	return scoring.Define(id, d)
}

// ReadRules is DefineRules for a definition from the database or an export.
// Such a one leaves nothing to a base, so that old games keep their scores.
func ReadRules(id string, d scoring.Definition) (*scoring.Rules, error) {
	numbers := []*int{d.Dice, d.UpperThreshold, d.UpperBonus, d.YahtzeeBonus}
	if slices.Contains(numbers, nil) || d.Columns == nil || d.Order == "" || d.Jokers == nil || d.Lower == nil {
		return nil, problem.Invalid.New("rules.incomplete")
	}
	return DefineRules(id, d)
}
