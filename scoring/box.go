package scoring

import (
	"maps"
	"slices"
	"strings"

	"dicepad/scoring/locale"
)

// Box is the id of a box, such as "full_house".
type Box string

// BoxRule describes one box of a rule set.
type BoxRule struct {
	ID    Box
	Label string
	// Column counts from 1.
	Column int

	face   int       // the face that an upper box counts; 0 in the lower section
	lower  *LowerBox // nil in the upper section
	rules  *Rules
	values []int
	// impliedRolls has the points that only one roll gives here, and that with all its dice alike.
	impliedRolls map[int]Dice
	jokerHolds   int // what a Joker value can write here; 0 if no setting gives one
}

// Section says which half of the card the box is in.
func (b *BoxRule) Section() string {
	if b.IsUpper() {
		return "upper"
	}
	return "lower"
}

// IsUpper reports whether the box counts towards the upper bonus.
func (b *BoxRule) IsUpper() bool { return b.face != 0 }

// Pays is what an ordinary roll writes in the box.
func (b *BoxRule) Pays(roll Dice) int { return b.pay(roll.tally()) }

func (b *BoxRule) pay(t tally) int {
	if b.IsUpper() {
		return b.face * int(t[b.face])
	}
	return b.lower.pay(t)
}

// Values lists every number that an ordinary roll or a scratch can write in the box, rising.
func (b *BoxRule) Values() []int { return slices.Clone(b.values) }

// canHold reports whether some roll, a Joker or a scratch writes points in the box.
func (b *BoxRule) canHold(points int) bool {
	return slices.Contains(b.values, points) || points == b.jokerHolds
}

func (b *BoxRule) best() int { return b.values[len(b.values)-1] }

// Title names the box in a message, with its column if there are several.
func (b *BoxRule) Title() locale.Message {
	if len(b.rules.Columns) > 1 {
		return locale.Say("box.in_column", b, b.Column)
	}
	return locale.Say("verbatim", b)
}

// String returns the label. A message takes the box itself, so that a translation can see the other boxes.
func (b *BoxRule) String() string { return b.Label }

// Rules returns the rule set that the box is in.
func (b *BoxRule) Rules() *Rules { return b.rules }

var upperLabels = []string{"Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"}

// columnOf makes the boxes of one column.
func columnOf(d Definition) (column []BoxRule) {
	for i, label := range upperLabels {
		column = append(column, BoxRule{ID: Box(strings.ToLower(label)), Label: label, face: i + 1})
	}
	for i, lower := range d.Lower {
		box := BoxRule{ID: lower.ID, Label: lower.Label, lower: &d.Lower[i]}
		if lower.JokerPoints != nil && slices.ContainsFunc(d.Jokers, Joker.givesJokerValues) {
			box.jokerHolds = *lower.JokerPoints
		}
		column = append(column, box)
	}
	rolls := distinctRolls(*d.Dice)
	for i := range column {
		column[i].tryEvery(rolls)
	}
	return column
}

// tryEvery finds what the box can hold.
func (b *BoxRule) tryEvery(rolls []Dice) {
	ways := map[int]int{0: 1} // a scratch
	b.impliedRolls = map[int]Dice{}
	for _, roll := range rolls {
		points := b.Pays(roll)
		ways[points]++
		if roll.AllAlike() {
			b.impliedRolls[points] = roll
		}
	}
	maps.DeleteFunc(b.impliedRolls, func(points int, _ Dice) bool { return ways[points] > 1 })
	b.values = slices.Sorted(maps.Keys(ways))
}
