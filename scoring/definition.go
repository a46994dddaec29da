package scoring

import (
	"cmp"
	"slices"
	"strings"
)

// Definition is a rule set as plain data. Whatever is left nil or empty comes from Base.
// Its JSON is that of the API, of the database and of an export, so its names never change.
type Definition struct {
	Name string `json:"name,omitempty" validate:"required" example:"Ours"`
	// Base is Yahtzee if it is nil.
	Base *Rules `json:"-"`
	Dice *int   `json:"dice" validate:"optional" minimum:"5" maximum:"6" example:"5"`
	// A multiplier, 1 to 10, for each of 1 to 6 columns.
	Columns []int `json:"columns" validate:"optional" example:"1"`
	// Today any, or top_down: only the first open box of a column is legal.
	Order BoxOrder `json:"order" validate:"optional" swaggertype:"string" example:"any"`
	// The sum of a column's upper boxes that earns the upper bonus.
	UpperThreshold *int `json:"upper_threshold" validate:"optional" minimum:"0" maximum:"126" example:"63"`
	// 0 means no bonus.
	UpperBonus *int `json:"upper_bonus" validate:"optional" minimum:"0" maximum:"1000" example:"50"`
	// For each extra Yahtzee.
	YahtzeeBonus *int `json:"yahtzee_bonus" validate:"optional" minimum:"0" maximum:"1000" example:"100"`
	// The first is the default. Any but none needs five dice, the order any, and a box for five alike.
	Jokers []Joker `json:"jokers" validate:"optional" swaggertype:"array,string" example:"forced,none"`
	// The lower boxes of one column, in card order, at most 18. The six upper boxes are always there.
	Lower []LowerBox `json:"lower" validate:"optional"`
}

// LowerBox defines a box.
//
// @Description Whatever is left out comes from the base's box of that id. A new box needs label and pays.
type LowerBox struct {
	ID    Box    `json:"id" swaggertype:"string" example:"full_house"`
	Label string `json:"label" validate:"optional" example:"Full house"`
	Needs *Needs `json:"needs" validate:"optional"`
	// Today fixed, all_dice or matching_dice. A box that names it inherits neither points nor joker_points.
	Pays Pays `json:"pays" validate:"optional" swaggertype:"string" example:"fixed"`
	// Only with fixed.
	Points *int `json:"points" validate:"optional" minimum:"1" maximum:"1000" example:"30"`
	// What it pays where forced or free gives Joker values. If inherited, it follows a change of points.
	JokerPoints *int `json:"joker_points" validate:"optional" minimum:"0" maximum:"1000" example:"30"`
} // @name NewLowerBox

// BoxOrder says in which order a column may be filled.
type BoxOrder string

// The orders of filling.
const (
	// AnyBox allows every open box.
	AnyBox BoxOrder = "any"
	// TopDown allows only the first open box of each column.
	TopDown BoxOrder = "top_down"
)

// Define checks a definition, and makes a rule set of it. A refusal's Pointer names the field at fault.
func Define(id string, d Definition) (*Rules, error) {
	return define(id, d, cmp.Or(d.Base, DefaultRules()).definition)
}

func define(id string, d, base Definition) (*Rules, error) {
	complete := d.completedFrom(base).clone()
	if refusal := complete.check(); refusal != nil {
		// Only a change of the dice can have caused a fault in inherited boxes.
		if d.Lower == nil && strings.HasPrefix(refusal.Pointer, "/lower/") {
			refusal.Pointer = "/dice"
		}
		return nil, refusal
	}
	return newRules(id, complete), nil
}

func (d Definition) completedFrom(base Definition) Definition {
	d.Base = nil
	d.Dice = cmp.Or(d.Dice, base.Dice)
	d.Order = cmp.Or(d.Order, base.Order)
	d.UpperThreshold = cmp.Or(d.UpperThreshold, base.UpperThreshold)
	d.UpperBonus = cmp.Or(d.UpperBonus, base.UpperBonus)
	if d.Columns == nil {
		d.Columns = base.Columns
	}
	d.Lower = completeBoxes(d.Lower, base.Lower)
	if d.Jokers == nil {
		d.Jokers = base.Jokers
		if d.whyNoJokers() != nil {
			d.Jokers = []Joker{noJoker}
		}
	}
	if d.hasJokers() {
		d.YahtzeeBonus = cmp.Or(d.YahtzeeBonus, base.YahtzeeBonus)
	}
	d.YahtzeeBonus = cmp.Or(d.YahtzeeBonus, new(0))
	return d
}

func completeBoxes(boxes, base []LowerBox) []LowerBox {
	if boxes == nil {
		return base
	}
	complete := make([]LowerBox, len(boxes))
	for i, box := range boxes {
		inherited := LowerBox{Needs: &Needs{}}
		if place := slices.IndexFunc(base, func(b LowerBox) bool { return b.ID == box.ID }); place >= 0 {
			inherited = base[place]
		}
		complete[i] = box.completedFrom(inherited)
	}
	return complete
}

func (b LowerBox) completedFrom(base LowerBox) LowerBox {
	b.Label = cmp.Or(b.Label, base.Label)
	b.Needs = cmp.Or(b.Needs, base.Needs)
	if b.Pays != "" {
		return b
	}
	repriced := b.Points != nil && base.Points != nil && *b.Points != *base.Points
	if repriced && base.JokerPoints != nil {
		base.JokerPoints = b.Points
	}
	b.Pays = base.Pays
	b.Points = cmp.Or(b.Points, base.Points)
	b.JokerPoints = cmp.Or(b.JokerPoints, base.JokerPoints)
	return b
}

func (d Definition) hasJokers() bool {
	return slices.ContainsFunc(d.Jokers, func(joker Joker) bool { return joker != noJoker })
}

// yahtzeeBox finds the lower box that needs all the dice alike, or returns -1.
func (d Definition) yahtzeeBox() int {
	return slices.IndexFunc(d.Lower, func(box LowerBox) bool { return box.Needs.allAlike(*d.Dice) })
}

// clone shares nothing with a complete definition, so that no caller can change a rule set that is in use.
// Groups are never nil in it, so that equal definitions compare equal.
func (d Definition) clone() Definition {
	d.Dice, d.YahtzeeBonus = copyOf(d.Dice), copyOf(d.YahtzeeBonus)
	d.UpperThreshold, d.UpperBonus = copyOf(d.UpperThreshold), copyOf(d.UpperBonus)
	d.Columns, d.Jokers, d.Lower = slices.Clone(d.Columns), slices.Clone(d.Jokers), slices.Clone(d.Lower)
	for i, box := range d.Lower {
		n := box.Needs
		needs := Needs{append([]int{}, n.Groups...), n.SameFace, copyOf(n.Run), copyOf(n.RunFrom)}
		d.Lower[i] = LowerBox{box.ID, box.Label, &needs, box.Pays, copyOf(box.Points), copyOf(box.JokerPoints)}
	}
	return d
}

func copyOf(number *int) *int {
	if number == nil {
		return nil
	}
	return new(*number)
}
