// Package referee keeps score a second time, so that tests can hold the server against it.
// It shares no code with the engine, and works everything out again from the turns whenever it is asked.
package referee

import (
	"fmt"
	"maps"
	"slices"
)

// Definition says what a rule set pays, in the shape in which the API takes it.
type Definition struct {
	Name           string  `json:"name"`
	Dice           int     `json:"dice"`
	Columns        []int   `json:"columns"` // their multipliers
	Order          string  `json:"order"`   // "any" or "top_down"
	UpperThreshold int     `json:"upper_threshold"`
	UpperBonus     int     `json:"upper_bonus"`
	YahtzeeBonus   int     `json:"yahtzee_bonus"`
	Jokers         []Joker `json:"jokers"`
	Lower          []Kind  `json:"lower"`
}

// Joker is a setting for all dice alike, rolled when every Yahtzee box is filled.
type Joker string

// The Joker settings. Under BestValue and BonusOnly, a 0 in a Yahtzee box leaves the roll an ordinary one.
const (
	Forced    Joker = "forced"     // the upper box of its face, or else a lower box, or else another upper box
	Free      Joker = "free"       // any box
	BestValue Joker = "best_value" // any box, for the most that it can hold
	BonusOnly Joker = "bonus_only" // any box, for what the dice pay
	None      Joker = "none"       // an ordinary roll, with no bonus
)

// Rules is a definition with its card laid out.
type Rules struct {
	Definition
	ID    string
	Boxes []Box // column after column
}

// Box is one place on a card.
type Box struct {
	ID     string `json:"id"`
	Column int    `json:"column"` // from 1
	Values []int  `json:"values"` // what an ordinary roll or a scratch can write, rising
	Kind   Kind   `json:"-"`
	// IsYahtzee is set if it needs all the dice alike.
	IsYahtzee bool `json:"-"`

	rolls map[int][][]int // by what they pay
}

// NewRules lays out the card of a definition, which must be playable.
func NewRules(id string, definition Definition) Rules {
	var upperKinds []Kind
	for i, id := range []string{"ones", "twos", "threes", "fours", "fives", "sixes"} {
		upperKinds = append(upperKinds, Kind{ID: id, Face: i + 1})
	}
	var column []Box
	rolls := SortedRolls(definition.Dice)
	for _, kind := range slices.Concat(upperKinds, definition.Lower) {
		box := Box{ID: kind.ID, Kind: kind, rolls: map[int][][]int{0: nil}}
		box.IsYahtzee = slices.Contains(kind.Needs.Groups, definition.Dice)
		for _, roll := range rolls {
			points := kind.Pay(roll)
			box.rolls[points] = append(box.rolls[points], roll)
		}
		box.Values = slices.Sorted(maps.Keys(box.rolls))
		column = append(column, box)
	}

	rules := Rules{Definition: definition, ID: id}
	for i := range definition.Columns {
		for _, box := range column {
			box.Column = i + 1
			if len(definition.Columns) > 1 {
				box.ID = fmt.Sprint(box.ID, "_", box.Column)
			}
			rules.Boxes = append(rules.Boxes, box)
		}
	}
	return rules
}

// Box returns the box with an id.
func (r *Rules) Box(id string) Box { return r.Boxes[r.place(id)] }

func (r *Rules) place(id string) int {
	for place := range r.Boxes {
		if r.Boxes[place].ID == id {
			return place
		}
	}
	panic("the card has no box " + id)
}

// ImpliedDice returns dice that are all alike, if no other kind of roll pays those points in the box.
// Only a Yahtzee box leaves the face in doubt, and there it makes no difference.
func (b Box) ImpliedDice(points int) []int {
	rolls := b.rolls[points]
	if points == 0 || len(rolls) == 0 || slices.ContainsFunc(rolls, func(roll []int) bool { return !allAlike(roll) }) {
		return nil
	}
	return rolls[0]
}
