package scoring

var yahtzee = register(&Rules{
	ID:             "yahtzee",
	Name:           "Yahtzee",
	UpperThreshold: 63,
	UpperBonus:     35,
	YahtzeeBonus:   100,
	Jokers:         []Joker{forcedJoker, freeJoker, noJoker},
	FiveAlikeBox:   "yahtzee",
	Boxes: withUpperBoxes(
		BoxRule{
			ID: "three_of_a_kind", Label: "Three of a kind", Description: "At least three alike: the sum of all dice.",
			pays: when(alike(3), allDice),
		},
		BoxRule{
			ID: "four_of_a_kind", Label: "Four of a kind", Description: "At least four alike: the sum of all dice.",
			pays: when(alike(4), allDice),
		},
		BoxRule{
			ID: "full_house", Label: "Full house", Description: "Three alike and a pair of another face: 25.",
			pays: when(threeAndTwo, fixed(25)), jokerPays: 25,
		},
		BoxRule{
			ID: "small_straight", Label: "Small straight", Description: "Four faces in a row: 30.",
			pays: when(run(4, 1, 2, 3), fixed(30)), jokerPays: 30,
		},
		BoxRule{
			ID: "large_straight", Label: "Large straight", Description: "Five faces in a row: 40.",
			pays: when(run(5, 1, 2), fixed(40)), jokerPays: 40,
		},
		BoxRule{
			ID: "yahtzee", Label: "Yahtzee", Description: "Five alike: 50.",
			pays: when(alike(5), fixed(50)), aliases: []string{"five of a kind"},
		},
		BoxRule{
			ID: "chance", Label: "Chance", Description: "Any roll: the sum of all dice.",
			pays: allDice,
		},
	),
})
