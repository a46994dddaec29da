package referee

import "slices"

// Kind says what a roll needs to score in a box, and what it is then paid.
type Kind struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Face makes it an upper box, which pays the dice that show it.
	Face   int   `json:"-"`
	Needs  Needs `json:"needs"`
	Pays   Pay   `json:"pays"`
	Points int   `json:"points,omitempty"` // when Pays is Fixed
	// JokerPoints, if set, is paid for a Forced or Free Joker once every upper box of its face is filled.
	JokerPoints *int `json:"joker_points,omitempty"`
}

// Needs holds groups or a run. Any roll meets the zero value.
type Needs struct {
	// Groups are sets of alike dice, each of its own face unless SameFace is set.
	Groups   []int `json:"groups,omitempty"`
	SameFace bool  `json:"same_face,omitempty"`
	// Run is a count of consecutive faces, which start at RunFrom if that is set.
	Run     int `json:"run,omitempty"`
	RunFrom int `json:"run_from,omitempty"`
}

// Pay is how a lower box counts a roll that meets its need.
type Pay string

// The ways to pay.
const (
	Fixed        Pay = "fixed"
	AllDice      Pay = "all_dice"      // the sum of the roll
	MatchingDice Pay = "matching_dice" // the sum of the highest dice that meet the need
)

// Pay returns what an ordinary roll writes in such a box.
func (k Kind) Pay(dice []int) int {
	if k.upper() {
		return k.Face * count(dice, k.Face)
	}
	matching, found := k.Needs.highest(dice)
	switch {
	case !found:
		return 0
	case k.Pays == AllDice:
		return sum(dice)
	case k.Pays == MatchingDice:
		return matching
	default:
		return k.Points
	}
}

func (k Kind) upper() bool { return k.Face != 0 }

// highest returns the sum of the highest dice that meet the need.
func (n Needs) highest(dice []int) (highest int, found bool) {
	switch {
	case len(n.Groups) > 0:
		return n.highestGroups(dice, n.Groups)
	case n.Run == 0:
		return sum(dice), true
	}
	for from := 1; from <= 6; from++ {
		var run []int
		for face := from; len(run) < n.Run && slices.Contains(dice, face); face++ {
			run = append(run, face)
		}
		if len(run) == n.Run && (n.RunFrom == 0 || n.RunFrom == from) {
			highest, found = sum(run), true
		}
	}
	return highest, found
}

// highestGroups tries every face for the first group, and looks for the others among the dice that are left.
func (n Needs) highestGroups(dice, groups []int) (highest int, found bool) {
	if len(groups) == 0 {
		return 0, true
	}
	for face := 1; face <= 6; face++ {
		spare := count(dice, face) - groups[0]
		if spare < 0 {
			continue
		}
		left := slices.DeleteFunc(slices.Clone(dice), func(die int) bool { return die == face })
		if n.SameFace {
			left = append(left, slices.Repeat([]int{face}, spare)...)
		}
		if rest, restFound := n.highestGroups(left, groups[1:]); restFound {
			highest, found = max(highest, face*groups[0]+rest), true
		}
	}
	return highest, found
}

// EveryRoll returns each way that so many dice can fall, in every order.
func EveryRoll(dice int) [][]int {
	if dice == 0 {
		return [][]int{{}}
	}
	var rolls [][]int
	for _, roll := range EveryRoll(dice - 1) {
		for face := 1; face <= 6; face++ {
			rolls = append(rolls, append(slices.Clone(roll), face))
		}
	}
	return rolls
}

// SortedRolls returns each way that so many dice can fall, in rising order only.
func SortedRolls(dice int) [][]int {
	return slices.DeleteFunc(EveryRoll(dice), func(roll []int) bool { return !slices.IsSorted(roll) })
}

func allAlike(dice []int) bool { return len(dice) > 0 && count(dice, dice[0]) == len(dice) }

func count(dice []int, face int) (n int) {
	for _, die := range dice {
		if die == face {
			n++
		}
	}
	return n
}

func sum(dice []int) (total int) {
	for _, die := range dice {
		total += die
	}
	return total
}
