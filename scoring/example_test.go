package scoring_test

import (
	"fmt"
	"log"

	"dicepad/scoring"
)

// A game of two. Each method returns the game that follows, and leaves the old one as it was.
func Example() {
	game := scoring.NewGame(scoring.DefaultRules())
	var err error
	for _, name := range []string{"Ann", "Bo"} {
		seat := scoring.DiceSeat(game.Rules, game.Joker)
		seat.Player, seat.Name = name, name
		if game, err = game.Seated(seat); err != nil {
			log.Fatal(err)
		}
	}

	for _, turn := range []scoring.Turn{
		{ID: 1, Player: "Ann", Move: scoring.Move{Dice: scoring.Dice{3, 3, 5, 3, 1}, Box: "threes"}},
		{ID: 2, Player: "Bo", Move: scoring.Move{Points: 25, HasPoints: true, Box: "full_house"}},
		{ID: 3, Player: "Bo", Move: scoring.Move{Scratch: true, Box: "ones"}},
	} {
		next, err := game.Play(turn)
		if err != nil {
			fmt.Println(err)
			continue
		}
		game = next
	}

	for i, rank := range game.Ranks() {
		fmt.Printf("%s has %d, and rank %d\n", game.Seats[i].Name, game.Seats[i].Total(), rank)
	}
	// Output:
	// It is Ann's turn, not Bo's.
	// Ann has 9, and rank 2
	// Bo has 25, and rank 1
}

// A rule set of one's own: a short card with a dearer full house, and a box for two pairs.
func ExampleDefine() {
	rules, err := scoring.Define("ours", scoring.Definition{
		Name:       "Ours",
		UpperBonus: new(50),
		Lower: []scoring.LowerBox{
			{
				ID: "two_pairs", Label: "Two pairs",
				Needs: &scoring.Needs{Groups: []int{2, 2}}, Pays: scoring.MatchingDice,
			},
			{ID: "full_house", Points: new(30)},
			{ID: "chance"},
		},
	})
	if err != nil {
		log.Fatal(err)
	}

	roll, err := rules.ParseRoll("2 2 6 6 6")
	if err != nil {
		log.Fatal(err)
	}
	for _, option := range rules.EmptyCard().OptionsFor(roll) {
		if option.Points > 0 {
			fmt.Println(option.Box, option.Points)
		}
	}
	// Output:
	// twos 4
	// sixes 18
	// two_pairs 16
	// full_house 30
	// chance 22
}
