package scoring

import (
	"strings"
	"testing"

	"dicepad/scoring/problem"
)

func pointsIn(box Box, points int) Move { return Move{Box: box, Points: points, HasPoints: true} }

func TestPointsInPlaceOfDice(t *testing.T) {
	holding50 := cardWith(yahtzee, forcedJoker, boxes{"yahtzee": 50, "ones": 0})
	for _, c := range []struct {
		move Move
		want Option
	}{
		{pointsIn("sixes", 24), Option{Points: 24, Total: 74}},
		{pointsIn("chance", 0), Option{Total: 50}},
		{pointsIn("large_straight", 40), Option{Points: 40, Total: 90}},
		{Move{Box: "sixes", Scratch: true}, Option{Total: 50}},
		{pointsIn("sixes", 30), Option{Points: 30, Joker: true, YahtzeeBonus: 100, Total: 180}},
		{pointsIn("chance", 5), Option{Points: 5, Joker: true, YahtzeeBonus: 100, Total: 155}},
	} {
		c.want.Box = c.move.Box
		if _, got := play(t, holding50, c.move); got != c.want {
			t.Errorf("%+v: got %+v, want %+v", c.move, got, c.want)
		}
	}
}

func TestPointsThatAreRefused(t *testing.T) {
	holding50 := cardWith(yahtzee, forcedJoker, boxes{"yahtzee": 50})
	withDice := Move{Dice: roll("33531"), Box: "threes", Points: 6, HasPoints: true}
	for _, c := range []struct {
		card   Card
		move   Move
		code   problem.Code
		detail string
	}{
		{holding50, pointsIn("fives", 17), problem.InvalidPoints, "gives 17 in Fives. The nearest are 15 and 20."},
		{holding50, pointsIn("fives", 30), problem.InvalidPoints, "The nearest is 25."},
		{holding50, pointsIn("fives", -5), problem.InvalidPoints, "The nearest is 0."},
		{holding50, withDice, problem.InvalidPoints, "These dice give 9 in Threes, not 6."},
		{holding50, Move{Box: "ones", Scratch: true, Points: 1, HasPoints: true},
			problem.InvalidPoints, "writes 0, not 1."},
		{holding50, Move{Box: "ones"}, problem.InvalidDice, "Send the five dice"},
		{holding50, Move{Dice: roll("335311"), Box: "ones"}, problem.InvalidDice, "five dice, not 6."},
		{maxiYatzy.EmptyCard(), Move{Dice: roll("33531"), Box: "ones"}, problem.InvalidDice, "six dice, not 5."},
		{holding50, pointsIn("chance", 30), problem.JokerBoxRequired, "Five 6s must go in Sixes"},
		{holding50, pointsIn("yahtzee", 50), problem.BoxFilled, "already filled"},
		{cardWith(kniffel, bestValueJoker, boxes{"yahtzee": 50}), pointsIn("chance", 5),
			problem.InvalidPoints, "they pay 30"},
	} {
		_, _, err := c.card.Play(c.move)
		if refusal := wantRefusal(t, err, c.code); !strings.Contains(refusal.Error(), c.detail) {
			t.Errorf("%+v: got %q, want %q", c.move, refusal.Error(), c.detail)
		}
	}
}

func gameOf(moves ...Move) Game {
	game := newGame(yahtzee, forcedJoker, "Ann")
	for i, move := range moves {
		game = must(game.Play(Turn{ID: i + 1, Player: "Ann", Move: move}))
	}
	return game
}

func TestAmendments(t *testing.T) {
	dice, other := Move{Dice: roll("33531"), Box: "threes"}, roll("33333")
	points, scratch := pointsIn("threes", 9), Move{Box: "threes", Scratch: true}
	scratchedDice := Move{Dice: dice.Dice, Box: "threes", Scratch: true}
	for name, c := range map[string]struct {
		old    Move
		change Amendment
		want   Move
		code   problem.Code
	}{
		"points replace dice": {dice, Amendment{Points: new(6)}, pointsIn("threes", 6), ""},
		"dice replace points": {points, Amendment{Dice: other}, Move{Dice: other, Box: "threes"}, ""},
		"points beside dice": {points, Amendment{Dice: other, Points: new(15)},
			Move{Dice: other, Box: "threes"}, ""},
		"wrong points beside dice":     {points, Amendment{Dice: other, Points: new(9)}, Move{}, problem.InvalidPoints},
		"points clear a scratch":       {scratchedDice, Amendment{Points: new(9)}, points, ""},
		"dice leave a scratch":         {scratch, Amendment{Dice: dice.Dice}, scratchedDice, ""},
		"a scratch drops points":       {points, Amendment{Scratch: new(true)}, scratch, ""},
		"a bare scratch taken back":    {scratch, Amendment{Scratch: new(false)}, Move{}, problem.InvalidDice},
		"points move along":            {points, Amendment{Box: "chance"}, pointsIn("chance", 9), ""},
		"points must fit the new box":  {points, Amendment{Box: "twos"}, Move{}, problem.InvalidPoints},
		"a swap with an open box":      {points, Amendment{Box: "chance", Swap: true}, pointsIn("chance", 9), ""},
		"a swap with the box it holds": {points, Amendment{Box: "threes", Swap: true}, points, ""},
		"a swap with no box":           {points, Amendment{Swap: true}, Move{}, problem.Invalid},
	} {
		t.Run(name, func(t *testing.T) {
			game, err := gameOf(c.old).Amend(1, c.change)
			if c.code != "" {
				wantRefusal(t, err, c.code)
			} else if err != nil || game.Turns[0].Move != c.want {
				t.Errorf("got %+v, %v; want %+v", game.Turns, err, c.want)
			}
		})
	}
}

func TestASwapMustLeaveALegalCard(t *testing.T) {
	game := gameOf(Move{Dice: roll("66661"), Box: "chance"}, pointsIn("sixes", 12), pointsIn("ones", 3))
	swapped := must(game.Amend(1, Amendment{Box: "sixes", Swap: true}))
	if first, second := swapped.Turns[0].Earned, swapped.Turns[1].Earned; first.Points != 24 || second.Box != "chance" {
		t.Errorf("got %+v and %+v", first, second)
	}
	_, err := game.Amend(1, Amendment{Box: "ones", Swap: true})
	wantRefusal(t, err, problem.InvalidPoints)

	game = gameOf(pointsIn("yahtzee", 50), pointsIn("chance", 20), Move{Dice: roll("44444"), Box: "fours"})
	_, err = game.Amend(3, Amendment{Box: "chance", Swap: true}) // 20 in Fours is five 4s, and then Fours is filled
	if err != nil {
		t.Error(err)
	}
	game = gameOf(pointsIn("yahtzee", 50), Move{Dice: roll("44444"), Box: "fours"}, pointsIn("chance", 12))
	_, err = game.Amend(3, Amendment{Box: "fours", Swap: true})
	if refusal := wantRefusal(t, err, problem.CorrectionConflict); refusal.Turn != 2 {
		t.Errorf("got %+v", refusal)
	}
}

func TestPointsBesideDiceDoNotBindALaterCorrection(t *testing.T) {
	joker := Move{Dice: roll("44444"), Box: "full_house", Points: 25, HasPoints: true}
	game := gameOf(pointsIn("yahtzee", 50), pointsIn("fours", 8), joker)
	game = must(game.Amend(1, Amendment{Box: "chance", Points: new(20)}))
	if got := game.Turns[2].Earned; got.Points != 0 || got.Joker {
		t.Errorf("with the Yahtzee box open again, got %+v", got)
	}
}
