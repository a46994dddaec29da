package scoring

import "cmp"

// The built-in rule sets are definitions like any other. Stored cards rely on the order of their boxes.
var builtIn = []*Rules{yahtzee, yatzy, kniffel, tripleYahtzee, maxiYatzy, yacht}

var yahtzee = mustDefine("yahtzee", Definition{
	Name:           "Yahtzee",
	Dice:           new(5),
	Columns:        []int{1},
	Order:          AnyBox,
	UpperThreshold: new(63),
	UpperBonus:     new(35),
	YahtzeeBonus:   new(100),
	Jokers:         []Joker{forcedJoker, freeJoker, noJoker},
	Lower: []LowerBox{
		{ID: "three_of_a_kind", Label: "Three of a kind", Needs: groups(3), Pays: AllDice},
		{ID: "four_of_a_kind", Label: "Four of a kind", Needs: groups(4), Pays: AllDice},
		{
			ID: "full_house", Label: "Full house", Needs: groups(3, 2),
			Pays: Fixed, Points: new(25), JokerPoints: new(25),
		},
		{
			ID: "small_straight", Label: "Small straight", Needs: &Needs{Run: new(4)},
			Pays: Fixed, Points: new(30), JokerPoints: new(30),
		},
		{
			ID: "large_straight", Label: "Large straight", Needs: &Needs{Run: new(5)},
			Pays: Fixed, Points: new(40), JokerPoints: new(40),
		},
		{ID: "yahtzee", Label: "Yahtzee", Needs: groups(5), Pays: Fixed, Points: new(50)},
		{ID: "chance", Label: "Chance", Pays: AllDice},
	},
})

var yatzy = mustDefine("yatzy", Definition{
	Name:       "Yatzy",
	Base:       yahtzee,
	UpperBonus: new(50),
	Jokers:     []Joker{noJoker},
	Lower: []LowerBox{
		{ID: "one_pair", Label: "One pair", Needs: groups(2), Pays: MatchingDice},
		{ID: "two_pairs", Label: "Two pairs", Needs: groups(2, 2), Pays: MatchingDice},
		{ID: "three_of_a_kind", Pays: MatchingDice},
		{ID: "four_of_a_kind", Pays: MatchingDice},
		{ID: "small_straight", Needs: faces(1, 5), Pays: Fixed, Points: new(15)},
		{ID: "large_straight", Needs: faces(2, 6), Pays: Fixed, Points: new(20)},
		{ID: "full_house", Pays: AllDice},
		{ID: "chance"},
		{ID: "yatzy", Label: "Yatzy", Needs: groups(5), Pays: Fixed, Points: new(50)},
	},
})

var kniffel = mustDefine("kniffel", Definition{
	Name:         "Kniffel",
	Base:         yahtzee,
	YahtzeeBonus: new(50),
	Jokers:       []Joker{bestValueJoker, bonusOnlyJoker, noJoker},
	Lower: []LowerBox{
		{ID: "three_of_a_kind"},
		{ID: "four_of_a_kind"},
		{ID: "full_house"},
		{ID: "small_straight"},
		{ID: "large_straight"},
		{ID: "yahtzee", Label: "Kniffel"},
		{ID: "chance"},
	},
})

var tripleYahtzee = mustDefine("triple_yahtzee", Definition{
	Name:    "Triple Yahtzee",
	Base:    yahtzee,
	Columns: []int{1, 2, 3},
})

var maxiYatzy = mustDefine("maxi_yatzy", Definition{
	Name:           "Maxi Yatzy",
	Base:           yatzy,
	Dice:           new(6),
	UpperThreshold: new(84),
	UpperBonus:     new(100),
	Lower: []LowerBox{
		{ID: "one_pair"},
		{ID: "two_pairs"},
		{ID: "three_pairs", Label: "Three pairs", Needs: groups(2, 2, 2), Pays: MatchingDice},
		{ID: "three_of_a_kind"},
		{ID: "four_of_a_kind"},
		{ID: "five_of_a_kind", Label: "Five of a kind", Needs: groups(5), Pays: MatchingDice},
		{ID: "small_straight"},
		{ID: "large_straight"},
		{ID: "full_straight", Label: "Full straight", Needs: faces(1, 6), Pays: Fixed, Points: new(21)},
		{ID: "full_house", Pays: MatchingDice},
		{ID: "castle", Label: "Castle", Needs: groups(3, 3), Pays: AllDice},
		{ID: "tower", Label: "Tower", Needs: groups(4, 2), Pays: AllDice},
		{ID: "chance"},
		{ID: "maxi_yatzy", Label: "Maxi Yatzy", Needs: groups(6), Pays: Fixed, Points: new(100)},
	},
})

var yacht = mustDefine("yacht", Definition{
	Name:           "Yacht",
	Base:           yatzy,
	UpperThreshold: new(0),
	UpperBonus:     new(0),
	Lower: []LowerBox{
		{ID: "full_house"},
		{ID: "four_of_a_kind"},
		{ID: "small_straight", Label: "Little straight", Points: new(30)},
		{ID: "large_straight", Label: "Big straight", Points: new(30)},
		{ID: "chance", Label: "Choice"},
		{ID: "yacht", Label: "Yacht", Needs: groups(5), Pays: Fixed, Points: new(50)},
	},
})

func groups(sizes ...int) *Needs { return &Needs{Groups: sizes} }

func faces(first, last int) *Needs { return &Needs{Run: new(last - first + 1), RunFrom: &first} }

// mustDefine is Define without the default base, which is itself made here.
func mustDefine(id string, d Definition) *Rules {
	rules, err := define(id, d, cmp.Or(d.Base, &Rules{}).definition)
	if err != nil {
		panic(err)
	}
	return rules
}
