package referee

// RuleSets are the built-in rule sets.
var RuleSets = []Rules{Yahtzee, Yatzy, Kniffel, TripleYahtzee, MaxiYatzy, Yacht}

// Yahtzee is the game of 13 boxes.
var Yahtzee = NewRules("yahtzee", Definition{
	Dice:           5,
	Columns:        []int{1},
	Order:          "any",
	UpperThreshold: 63,
	UpperBonus:     35,
	YahtzeeBonus:   100,
	Jokers:         []Joker{Forced, Free, None},
	Lower: []Kind{
		{ID: "three_of_a_kind", Needs: groups(3), Pays: AllDice},
		{ID: "four_of_a_kind", Needs: groups(4), Pays: AllDice},
		{ID: "full_house", Needs: groups(3, 2), Pays: Fixed, Points: 25, JokerPoints: new(25)},
		{ID: "small_straight", Needs: Needs{Run: 4}, Pays: Fixed, Points: 30, JokerPoints: new(30)},
		{ID: "large_straight", Needs: Needs{Run: 5}, Pays: Fixed, Points: 40, JokerPoints: new(40)},
		{ID: "yahtzee", Needs: groups(5), Pays: Fixed, Points: 50},
		{ID: "chance", Pays: AllDice},
	},
})

// Kniffel is Yahtzee's card with German Jokers.
var Kniffel = like(Yahtzee, "kniffel", func(d *Definition) {
	d.YahtzeeBonus, d.Jokers = 50, []Joker{BestValue, BonusOnly, None}
})

// TripleYahtzee is Yahtzee's card three times over.
var TripleYahtzee = like(Yahtzee, "triple_yahtzee", func(d *Definition) { d.Columns = []int{1, 2, 3} })

func like(base Rules, id string, change func(*Definition)) Rules {
	change(&base.Definition)
	return NewRules(id, base.Definition)
}

// Yatzy is the Scandinavian game of 15 boxes.
var Yatzy = like(Yahtzee, "yatzy", func(d *Definition) {
	d.UpperBonus, d.YahtzeeBonus, d.Jokers = 50, 0, []Joker{None}
	d.Lower = []Kind{
		{ID: "one_pair", Needs: groups(2), Pays: MatchingDice},
		{ID: "two_pairs", Needs: groups(2, 2), Pays: MatchingDice},
		{ID: "three_of_a_kind", Needs: groups(3), Pays: MatchingDice},
		{ID: "four_of_a_kind", Needs: groups(4), Pays: MatchingDice},
		{ID: "small_straight", Needs: Needs{Run: 5, RunFrom: 1}, Pays: Fixed, Points: 15},
		{ID: "large_straight", Needs: Needs{Run: 5, RunFrom: 2}, Pays: Fixed, Points: 20},
		{ID: "full_house", Needs: groups(3, 2), Pays: AllDice},
		{ID: "chance", Pays: AllDice},
		{ID: "yatzy", Needs: groups(5), Pays: Fixed, Points: 50},
	}
})

// MaxiYatzy is the game of six dice and 20 boxes.
var MaxiYatzy = like(Yatzy, "maxi_yatzy", func(d *Definition) {
	d.Dice, d.UpperThreshold, d.UpperBonus = 6, 84, 100
	d.Lower = []Kind{
		{ID: "one_pair", Needs: groups(2), Pays: MatchingDice},
		{ID: "two_pairs", Needs: groups(2, 2), Pays: MatchingDice},
		{ID: "three_pairs", Needs: groups(2, 2, 2), Pays: MatchingDice},
		{ID: "three_of_a_kind", Needs: groups(3), Pays: MatchingDice},
		{ID: "four_of_a_kind", Needs: groups(4), Pays: MatchingDice},
		{ID: "five_of_a_kind", Needs: groups(5), Pays: MatchingDice},
		{ID: "small_straight", Needs: Needs{Run: 5, RunFrom: 1}, Pays: Fixed, Points: 15},
		{ID: "large_straight", Needs: Needs{Run: 5, RunFrom: 2}, Pays: Fixed, Points: 20},
		{ID: "full_straight", Needs: Needs{Run: 6}, Pays: Fixed, Points: 21},
		{ID: "full_house", Needs: groups(3, 2), Pays: MatchingDice},
		{ID: "castle", Needs: groups(3, 3), Pays: AllDice},
		{ID: "tower", Needs: groups(4, 2), Pays: AllDice},
		{ID: "chance", Pays: AllDice},
		{ID: "maxi_yatzy", Needs: groups(6), Pays: Fixed, Points: 100},
	}
})

// Yacht is the game of 12 boxes and no bonus.
var Yacht = like(Yatzy, "yacht", func(d *Definition) {
	d.UpperThreshold, d.UpperBonus = 0, 0
	d.Lower = []Kind{
		{ID: "full_house", Needs: groups(3, 2), Pays: AllDice},
		{ID: "four_of_a_kind", Needs: groups(4), Pays: MatchingDice},
		{ID: "small_straight", Needs: Needs{Run: 5, RunFrom: 1}, Pays: Fixed, Points: 30},
		{ID: "large_straight", Needs: Needs{Run: 5, RunFrom: 2}, Pays: Fixed, Points: 30},
		{ID: "chance", Pays: AllDice},
		{ID: "yacht", Needs: groups(5), Pays: Fixed, Points: 50},
	}
})

func groups(sizes ...int) Needs { return Needs{Groups: sizes} }
