// Package referee keeps score a second time, so that tests can hold the server against it.
// It shares no code with the engine, and works everything out again from the turns whenever it is asked.
package referee

// Rules is a rule set.
type Rules struct {
	ID             string
	Dice           int
	Boxes          []Box // in card order
	UpperThreshold int
	UpperBonus     int
	YahtzeeBox     string
	YahtzeeBonus   int
	Jokers         []Joker
}

// Box says what a roll needs to score there, and what it is then paid. With no need, any roll scores.
type Box struct {
	ID string
	// Face makes it an upper box, which pays the dice that show it.
	Face int
	// Groups are sets of alike dice, each of its own face.
	Groups []int
	// Run is a count of consecutive faces, which start at RunFrom if that is set.
	Run     int
	RunFrom int

	Pays   Pay
	Points int // when Pays is Fixed
	// JokerPoints, if set, is paid for a Joker once the upper box of its face is filled.
	JokerPoints int
}

// Pay is how a lower box counts a roll that meets its need.
type Pay int

// The ways to pay.
const (
	Fixed       Pay = iota
	AllDice         // the sum of the roll
	GroupedDice     // the sum of the highest dice that make up the groups
)

// Joker is a setting for all dice alike, rolled when the Yahtzee box is filled.
type Joker struct {
	ID string
	// Applies is false where that is an ordinary roll, with no bonus.
	Applies bool
	// Forced sends the roll to the upper box of its face, or else a lower box, or else another upper box.
	Forced bool
}

// RuleSets are the built-in rule sets.
var RuleSets = []Rules{Yahtzee, Yatzy}

// Yahtzee is the game of 13 boxes.
var Yahtzee = Rules{
	ID:   "yahtzee",
	Dice: 5,
	Boxes: upperBoxesAnd([]Box{
		{ID: "three_of_a_kind", Groups: []int{3}, Pays: AllDice},
		{ID: "four_of_a_kind", Groups: []int{4}, Pays: AllDice},
		{ID: "full_house", Groups: []int{3, 2}, Pays: Fixed, Points: 25, JokerPoints: 25},
		{ID: "small_straight", Run: 4, Pays: Fixed, Points: 30, JokerPoints: 30},
		{ID: "large_straight", Run: 5, Pays: Fixed, Points: 40, JokerPoints: 40},
		{ID: "yahtzee", Groups: []int{5}, Pays: Fixed, Points: 50},
		{ID: "chance", Pays: AllDice},
	}),
	UpperThreshold: 63,
	UpperBonus:     35,
	YahtzeeBox:     "yahtzee",
	YahtzeeBonus:   100,
	Jokers: []Joker{
		{ID: "forced", Applies: true, Forced: true},
		{ID: "free", Applies: true},
		{ID: "none"},
	},
}

// Yatzy is the Scandinavian game of 15 boxes.
var Yatzy = Rules{
	ID:   "yatzy",
	Dice: 5,
	Boxes: upperBoxesAnd([]Box{
		{ID: "one_pair", Groups: []int{2}, Pays: GroupedDice},
		{ID: "two_pairs", Groups: []int{2, 2}, Pays: GroupedDice},
		{ID: "three_of_a_kind", Groups: []int{3}, Pays: GroupedDice},
		{ID: "four_of_a_kind", Groups: []int{4}, Pays: GroupedDice},
		{ID: "small_straight", Run: 5, RunFrom: 1, Pays: Fixed, Points: 15},
		{ID: "large_straight", Run: 5, RunFrom: 2, Pays: Fixed, Points: 20},
		{ID: "full_house", Groups: []int{3, 2}, Pays: AllDice},
		{ID: "chance", Pays: AllDice},
		{ID: "yatzy", Groups: []int{5}, Pays: Fixed, Points: 50},
	}),
	UpperThreshold: 63,
	UpperBonus:     50,
	YahtzeeBox:     "yatzy",
	Jokers:         []Joker{{ID: "none"}},
}

func upperBoxesAnd(lower []Box) []Box {
	return append([]Box{
		{ID: "ones", Face: 1},
		{ID: "twos", Face: 2},
		{ID: "threes", Face: 3},
		{ID: "fours", Face: 4},
		{ID: "fives", Face: 5},
		{ID: "sixes", Face: 6},
	}, lower...)
}
