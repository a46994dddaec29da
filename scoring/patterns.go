package scoring

// tally counts the dice that show each face. Index 0 is unused.
type tally [Faces + 1]int8

func tallyOf(dice Dice) tally {
	var t tally
	for _, face := range dice {
		t[face]++
	}
	return t
}

// A pattern is what a box needs, and a payout is what it pays. Rule sets are
// put together from the ones below.
type (
	pattern func(tally) bool
	payout  func(tally) int
)

// when pays only for a roll that shows the pattern.
func when(needs pattern, pays payout) payout {
	return func(t tally) int {
		if needs(t) {
			return pays(t)
		}
		return 0
	}
}

func fixed(points int) payout {
	return func(tally) int { return points }
}

func allDice(t tally) int {
	sum := 0
	for face, count := range t {
		sum += face * int(count)
	}
	return sum
}

func diceShowing(face int) payout {
	return func(t tally) int { return face * int(t[face]) }
}

// highestGroups pays the dice of the highest groups of size alike, each group of another face.
func highestGroups(groups, size int) payout {
	return func(t tally) int {
		sum, found := 0, 0
		for face := Faces; face >= 1; face-- {
			if int(t[face]) >= size {
				sum += face * size
				if found++; found == groups {
					return sum
				}
			}
		}
		return 0
	}
}

func alike(size int) pattern {
	group := highestGroups(1, size)
	return func(t tally) bool { return group(t) > 0 }
}

func threeAndTwo(t tally) bool {
	var three, two bool
	for _, count := range t {
		three = three || count == 3
		two = two || count == 2
	}
	return three && two
}

// run needs length consecutive faces, starting at any of firsts.
func run(length int, firsts ...int) pattern {
	return func(t tally) bool {
		for _, first := range firsts {
			face := first
			for face < first+length && t[face] > 0 {
				face++
			}
			if face == first+length {
				return true
			}
		}
		return false
	}
}
