package scoring

var _ = register(&Rules{
	ID:             "yatzy",
	Name:           "Yatzy",
	UpperThreshold: 63,
	UpperBonus:     50,
	Jokers:         []Joker{noJoker},
	FiveAlikeBox:   "yatzy",
	Boxes: withUpperBoxes(
		BoxRule{
			ID: "one_pair", Label: "One pair", Description: "Two alike: the sum of the highest pair.",
			pays: highestGroups(1, 2), aliases: []string{"pair", "two of a kind"},
		},
		BoxRule{
			ID: "two_pairs", Label: "Two pairs", Description: "Pairs of two faces: the sum of those four dice.",
			pays: highestGroups(2, 2),
		},
		BoxRule{
			ID: "three_of_a_kind", Label: "Three of a kind", Description: "Three alike: the sum of those three.",
			pays: highestGroups(1, 3),
		},
		BoxRule{
			ID: "four_of_a_kind", Label: "Four of a kind", Description: "Four alike: the sum of those four.",
			pays: highestGroups(1, 4),
		},
		BoxRule{
			ID: "small_straight", Label: "Small straight", Description: "1 2 3 4 5: 15.",
			pays: when(run(5, 1), fixed(15)),
		},
		BoxRule{
			ID: "large_straight", Label: "Large straight", Description: "2 3 4 5 6: 20.",
			pays: when(run(5, 2), fixed(20)),
		},
		BoxRule{
			ID: "full_house", Label: "Full house",
			Description: "Three alike and a pair of another face: the sum of all dice.",
			pays:        when(threeAndTwo, allDice),
		},
		BoxRule{
			ID: "chance", Label: "Chance", Description: "Any roll: the sum of all dice.",
			pays: allDice,
		},
		BoxRule{
			ID: "yatzy", Label: "Yatzy", Description: "Five alike: 50.",
			pays: when(alike(5), fixed(50)), aliases: []string{"five of a kind"},
		},
	),
})
