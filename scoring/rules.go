package scoring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dicepad/scoring/problem"
)

// Joker is the setting that says where an extra Yahtzee may go, and what it pays there.
type Joker string

const (
	// forcedJoker sends the roll to its upper box, then to a lower box, then to any upper box.
	forcedJoker Joker = "forced"
	// freeJoker allows any box, with Joker values once the roll's upper box is filled.
	freeJoker Joker = "free"
	// bestValueJoker allows any box, for the most that it can hold. After a 0 in the Yahtzee box it does not apply.
	bestValueJoker Joker = "best_value"
	// bonusOnlyJoker allows any box, for what the dice pay. After a 0 in the Yahtzee box it does not apply.
	bonusOnlyJoker Joker = "bonus_only"
	// noJoker treats the roll as an ordinary one, with no bonus.
	noJoker Joker = "none"
)

var allJokers = []Joker{forcedJoker, freeJoker, bestValueJoker, bonusOnlyJoker, noJoker}

func (j Joker) givesJokerValues() bool { return j == forcedJoker || j == freeJoker }

// Rules is a rule set that is ready to score by. Define makes one, and it must not be changed afterwards.
type Rules struct {
	ID   string
	Name string
	Dice int
	// Columns has the multiplier of each column.
	Columns []int
	Order   BoxOrder
	// Boxes are in card order: column after column, each with its upper boxes first.
	Boxes          []BoxRule
	UpperThreshold int
	UpperBonus     int
	YahtzeeBonus   int
	Jokers         []Joker // the first is the default
	// FiveAlikeBox is the Yahtzee box of the first column: the one that needs all the dice alike. It may be empty.
	FiveAlikeBox Box

	definition   Definition
	rows         int // the boxes in a column
	yahtzeeRow   int // -1 if there is no Yahtzee box
	highestTotal int
	places       map[Box]int
	spellings    map[string]int // to a row
	blank        string         // the cells of an empty card
}

func newRules(id string, d Definition) *Rules {
	column := columnOf(d)
	r := &Rules{
		ID:             id,
		Name:           d.Name,
		Dice:           *d.Dice,
		Columns:        slices.Clone(d.Columns),
		Order:          d.Order,
		UpperThreshold: *d.UpperThreshold,
		UpperBonus:     *d.UpperBonus,
		YahtzeeBonus:   *d.YahtzeeBonus,
		Jokers:         slices.Clone(d.Jokers),
		definition:     d,
		rows:           len(column),
		yahtzeeRow:     -1,
		places:         map[Box]int{},
		spellings:      spellingsOf(column),
		blank:          string(make([]byte, 2*len(column)*len(d.Columns))),
	}
	for number := 1; number <= len(d.Columns); number++ {
		for _, box := range column {
			box.Column, box.rules = number, r
			if len(d.Columns) > 1 {
				box.ID = Box(fmt.Sprint(box.ID, "_", number))
			}
			r.places[box.ID] = len(r.Boxes)
			r.Boxes = append(r.Boxes, box)
		}
	}
	if lower := d.yahtzeeBox(); lower >= 0 {
		r.yahtzeeRow = Faces + lower
		r.FiveAlikeBox = r.Boxes[r.yahtzeeRow].ID
	}
	for _, multiplier := range r.Columns {
		r.highestTotal += multiplier * r.highestColumn()
	}
	return r
}

// highestColumn has the most in every box, and an extra Yahtzee in all but one.
func (r *Rules) highestColumn() int {
	upper, total := 0, r.YahtzeeBonus*(r.rows-1)
	for _, box := range r.Boxes[:r.rows] {
		most := max(box.best(), box.jokerHolds)
		total += most
		if box.IsUpper() {
			upper += most
		}
	}
	return total + r.upperBonusAt(upper)
}

func (r *Rules) upperBonusAt(upper int) int {
	if upper < r.UpperThreshold {
		return 0
	}
	return r.UpperBonus
}

// Definition returns the rule set's definition, with nothing left to a base.
func (r *Rules) Definition() Definition { return r.definition.clone() }

// Place returns where one of the rule set's boxes is in Boxes.
func (r *Rules) Place(box Box) int { return r.places[box] }

// HighestTotal is a total that no game passes.
func (r *Rules) HighestTotal() int { return r.highestTotal }

// RuleSets lists the built-in rule sets.
func RuleSets() []*Rules { return slices.Clone(builtIn) }

// DefaultRules is the rule set of whatever names none.
func DefaultRules() *Rules { return yahtzee }

// ParseRules finds a built-in rule set by its id. No text means the default.
func ParseRules(text string) (*Rules, error) {
	var ids []string
	for _, r := range builtIn {
		if strings.EqualFold(r.ID, cmp.Or(text, DefaultRules().ID)) {
			return r, nil
		}
		ids = append(ids, r.ID)
	}
	return nil, problem.Invalid.New("rules.unknown", text, list(ids))
}

// ParseJoker finds one of the rule set's Joker settings. No text means its default.
func (r *Rules) ParseJoker(text string) (Joker, error) {
	for _, joker := range r.Jokers {
		if text == "" || strings.EqualFold(string(joker), text) {
			return joker, nil
		}
	}
	return "", problem.Invalid.New("joker.unknown", text, r.Name, list(r.Jokers))
}
