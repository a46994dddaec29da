package scoring

import (
	"cmp"
	"slices"
	"strings"
)

// Definition is a rule set as plain data. Whatever is left nil or empty comes from Base.
type Definition struct {
	Name string
	// Base is Yahtzee if it is nil.
	Base *Rules
	// Dice is 5 or 6.
	Dice *int
	// Columns has a multiplier, 1 to 10, for each of 1 to 6 columns.
	Columns []int
	Order   BoxOrder
	// UpperBonus is earned by each column whose upper boxes reach UpperThreshold.
	UpperThreshold, UpperBonus *int
	// YahtzeeBonus is earned by each extra Yahtzee.
	YahtzeeBonus *int
	// Jokers are the settings that a game may have. The first is the default.
	Jokers []Joker
	// Lower has the lower boxes of one column, in card order. The six upper boxes are always there.
	Lower []LowerBox
}

// LowerBox defines a box. Whatever is left nil or empty comes from the base's box of that ID,
// except that a box which names Pays inherits neither Points nor JokerPoints.
type LowerBox struct {
	ID    Box
	Label string
	Needs *Needs
	Pays  Pays
	// Points is only for a box that pays Fixed.
	Points *int
	// JokerPoints is what the box pays where the settings forced and free give Joker values.
	// If it is inherited, it follows a change of Points.
	JokerPoints *int
}

// BoxOrder says in which order a column may be filled.
type BoxOrder string

// The orders of filling.
const (
	// AnyBox allows every open box.
	AnyBox BoxOrder = "any"
	// TopDown allows only the first open box of each column.
	TopDown BoxOrder = "top_down"
)

// Define checks a definition, and makes a rule set of it. A Refusal's Field names what is at fault.
func Define(id string, d Definition) (*Rules, error) {
	return define(id, d, cmp.Or(d.Base, DefaultRules()).definition)
}

func define(id string, d, base Definition) (*Rules, error) {
	complete := d.completedFrom(base).clone()
	if refusal := complete.check(); refusal != nil {
		return nil, d.blame(refusal)
	}
	return newRules(id, complete), nil
}

// blame points a fault in inherited boxes at the dice, since only a change of those can have caused it.
func (d Definition) blame(refusal *Refusal) *Refusal {
	if d.Lower == nil && strings.HasPrefix(refusal.Field, "/lower/") {
		refusal.Field = "/dice"
	}
	return refusal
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
func (d Definition) clone() Definition {
	d.Dice, d.YahtzeeBonus = copyOf(d.Dice), copyOf(d.YahtzeeBonus)
	d.UpperThreshold, d.UpperBonus = copyOf(d.UpperThreshold), copyOf(d.UpperBonus)
	d.Columns, d.Jokers, d.Lower = slices.Clone(d.Columns), slices.Clone(d.Jokers), slices.Clone(d.Lower)
	for i, box := range d.Lower {
		n := box.Needs
		needs := Needs{slices.Clone(n.Groups), n.SameFace, copyOf(n.Run), copyOf(n.RunFrom)}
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
