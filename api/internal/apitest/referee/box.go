package referee

import "slices"

// Pay returns what an ordinary roll writes in the box.
func (b Box) Pay(dice []int) int {
	if b.upper() {
		return b.Face * count(dice, b.Face)
	}
	grouped, found := highestGroups(dice, b.Groups)
	if !found || !b.hasRun(dice) {
		return 0
	}
	switch b.Pays {
	case AllDice:
		return sum(dice)
	case GroupedDice:
		return grouped
	default:
		return b.Points
	}
}

func (b Box) upper() bool { return b.Face != 0 }

// highestGroups tries every face for the first group, and looks for the others among the other faces.
func highestGroups(dice, groups []int) (highest int, found bool) {
	if len(groups) == 0 {
		return 0, true
	}
	for face := 1; face <= 6; face++ {
		others := slices.DeleteFunc(slices.Clone(dice), func(die int) bool { return die == face })
		rest, restFound := highestGroups(others, groups[1:])
		if count(dice, face) >= groups[0] && restFound {
			highest = max(highest, face*groups[0]+rest)
			found = true
		}
	}
	return highest, found
}

func (b Box) hasRun(dice []int) bool {
	for from := 1; from <= 6; from++ {
		length := 0
		for slices.Contains(dice, from+length) {
			length++
		}
		if length >= b.Run && (b.RunFrom == 0 || b.RunFrom == from) {
			return true
		}
	}
	return false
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
