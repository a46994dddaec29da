package domain

import (
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"dicepad/scoring"
)

// RuleSet is a rule set as a household has it.
type RuleSet struct {
	*scoring.Rules
	// Base is the id of the rule set that it was made from. A built-in one has none.
	Base     string
	Archived bool
}

// DefineRules is scoring.Define, with the rule set's name and its labels trimmed and checked as names are.
func DefineRules(id string, d scoring.Definition) (rules *scoring.Rules, err error) {
	if d.Name, err = CleanName(d.Name); err != nil {
		return nil, InField("/name", err)
	}
	d.Lower = slices.Clone(d.Lower)
	for i, box := range d.Lower {
		if box.Label == "" {
			continue
		}
		if d.Lower[i].Label, err = CleanName(norm.NFC.String(box.Label)); err != nil {
			return nil, InField(fmt.Sprintf("/lower/%d/label", i), err)
		}
	}
	return scoring.Define(id, d)
}

// WrittenRules is what a rule set pays, as the database and an export hold it. It is a
// stored format, which leaves nothing to a base, so that old games keep their scores.
type WrittenRules struct {
	Dice           int              `json:"dice"`
	Columns        []int            `json:"columns"`
	Order          scoring.BoxOrder `json:"order"`
	UpperThreshold int              `json:"upper_threshold"`
	UpperBonus     int              `json:"upper_bonus"`
	YahtzeeBonus   int              `json:"yahtzee_bonus"`
	Jokers         []scoring.Joker  `json:"jokers"`
	Lower          []writtenBox     `json:"lower"`
}

type writtenBox struct {
	ID          scoring.Box  `json:"id"`
	Label       string       `json:"label"`
	Needs       writtenNeeds `json:"needs"`
	Pays        scoring.Pays `json:"pays"`
	Points      *int         `json:"points"`
	JokerPoints *int         `json:"joker_points"`
}

type writtenNeeds struct {
	Groups   []int `json:"groups"`
	SameFace bool  `json:"same_face"`
	Run      *int  `json:"run"`
	RunFrom  *int  `json:"run_from"`
}

// WriteRules is the inverse of WrittenRules.Rules.
func WriteRules(r *scoring.Rules) WrittenRules {
	w := WrittenRules{r.Dice, r.Columns, r.Order, r.UpperThreshold, r.UpperBonus, r.YahtzeeBonus, r.Jokers, nil}
	for _, box := range r.Definition().Lower {
		needs := writtenNeeds(*box.Needs)
		needs.Groups = append([]int{}, needs.Groups...) // so that no groups compare equal, however they were given
		w.Lower = append(w.Lower, writtenBox{box.ID, box.Label, needs, box.Pays, box.Points, box.JokerPoints})
	}
	return w
}

// Rules checks what was written, and makes a rule set of it.
func (w WrittenRules) Rules(id, name string) (*scoring.Rules, error) {
	d := scoring.Definition{
		Name:           name,
		Dice:           &w.Dice,
		Columns:        w.Columns,
		Order:          w.Order,
		UpperThreshold: &w.UpperThreshold,
		UpperBonus:     &w.UpperBonus,
		YahtzeeBonus:   &w.YahtzeeBonus,
		Jokers:         w.Jokers,
		Lower:          make([]scoring.LowerBox, len(w.Lower)),
	}
	for i, box := range w.Lower {
		d.Lower[i] = scoring.LowerBox{
			ID: box.ID, Label: box.Label, Needs: new(scoring.Needs(box.Needs)),
			Pays: box.Pays, Points: box.Points, JokerPoints: box.JokerPoints,
		}
	}
	return DefineRules(id, d)
}
