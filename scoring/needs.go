package scoring

// Needs is what a roll must show to score in a lower box.
//
// @Description Groups, a run, or neither, which any roll meets. It replaces the base's whole.
type Needs struct {
	// The sizes of sets of alike dice, each of its own face: 3 and 2 for a full house.
	Groups []int `json:"groups" validate:"optional" example:"3,2"`
	// Lets groups share a face.
	SameFace bool `json:"same_face" validate:"optional" example:"false"`
	// That many consecutive faces.
	Run *int `json:"run" validate:"optional"`
	// The face that the run must start at.
	RunFrom *int `json:"run_from" validate:"optional"`
} // @name NewNeeds

// Pays says how a lower box counts a roll that meets its need.
type Pays string

// The ways to pay.
const (
	// Fixed pays the box's Points.
	Fixed Pays = "fixed"
	// AllDice pays the sum of the roll.
	AllDice Pays = "all_dice"
	// MatchingDice pays the sum of the highest dice that meet the need.
	MatchingDice Pays = "matching_dice"
)

// pay is what an ordinary roll writes in a box that is complete.
func (b *LowerBox) pay(t tally) int {
	matching := b.Needs.highestMatch(t)
	switch {
	case matching == 0 || b.Pays == MatchingDice:
		return matching
	case b.Pays == AllDice:
		return t.sum()
	default:
		return *b.Points
	}
}

// highestMatch is the sum of the highest dice that meet the need, or 0 if none do.
func (n *Needs) highestMatch(t tally) int {
	switch {
	case len(n.Groups) > 0:
		return t.highestGroups(n.Groups, n.SameFace, Faces)
	case n.Run == nil:
		return t.sum()
	}
	length := 0 // of the run from a face upwards
	for face := Faces; face >= 1; face-- {
		if length++; t[face] == 0 {
			length = 0
		}
		if length >= *n.Run && (n.RunFrom == nil || *n.RunFrom == face) {
			last := face + *n.Run - 1
			return *n.Run * (face + last) / 2
		}
	}
	return 0
}

func (n *Needs) allAlike(dice int) bool { return len(n.Groups) == 1 && n.Groups[0] == dice }

func (t tally) sum() (sum int) {
	for face, count := range t {
		sum += face * int(count)
	}
	return sum
}

// highestGroups tries each face up to top for the first group, and the dice that remain for the others.
func (t tally) highestGroups(sizes []int, sameFace bool, top int) (highest int) {
	size, others := sizes[0], sizes[1:]
	for face := top; face >= 1; face-- {
		if int(t[face]) < size {
			continue
		}
		if len(others) == 0 {
			return face * size
		}
		rest, restTop := t, Faces
		rest[face] = 0
		if sameFace {
			rest[face] = t[face] - int8(size)
		}
		if others[0] == size { // equal groups need trying in only one order
			restTop = face
		}
		if sum := rest.highestGroups(others, sameFace, restTop); sum > 0 {
			highest = max(highest, face*size+sum)
		}
	}
	return highest
}
