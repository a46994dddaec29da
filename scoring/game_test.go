package scoring

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTiesShareARank(t *testing.T) {
	game := newGame(yahtzee, forcedJoker, "Ann", "Bo", "Cy", "Di")
	for _, turn := range []Turn{
		turnOf("Ann", "11112", "chance"), turnOf("Bo", "66665", "chance"),
		turnOf("Cy", "56666", "chance"), turnOf("Di", "66666", "chance"),
	} {
		game = must(game.Play(turn))
	}
	game.Seats[3].Left = true
	if got, want := game.Ranks(), []int{3, 1, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got ranks %v, want %v", got, want)
	}
}

func TestTheFirstReasonAgainstATurnIsGiven(t *testing.T) {
	game := newGame(yahtzee, forcedJoker, "Ann", "Bo")
	game = must(game.Play(turnOf("Ann", "11111", "ones")))
	turn := turnOf("Ann", "11111", "ones")
	turn.Round = 1
	game.Abandoned, game.Seats[0].Left = true, true

	for _, step := range []struct {
		want Code
		mend func()
	}{
		{GameOver, func() { game.Abandoned = false }},
		{PlayerDone, func() { game.Seats[0].Left = false }},
		{RoundMismatch, func() { turn.Round = 2 }},
		{NotYourTurn, func() { game.Order = anyOrder }},
		{BoxFilled, func() { turn.Box = "twos" }},
	} {
		_, err := game.Play(turn)
		wantRefusal(t, err, step.want)
		step.mend()
	}
	if _, err := game.Play(turn); err != nil {
		t.Error(err)
	}
}

// anyDice draws five alike often, since that is where the rules are hardest.
var anyDice = rapid.Custom(func(t *rapid.T) Dice {
	face := rapid.IntRange(1, Faces)
	if rapid.IntRange(0, 2).Draw(t, "alike") == 0 {
		f := face.Draw(t, "face")
		return Dice{f, f, f, f, f}
	}
	return Dice(rapid.SliceOfN(face, 5, 5).Draw(t, "faces"))
})

func TestRandomGames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.SampledFrom(RuleSets()).Draw(t, "rules")
		players := []string{"Ann", "Bo", "Cy"}[:rapid.IntRange(1, 3).Draw(t, "players")]
		game := newGame(rules, rapid.SampledFrom(rules.Jokers).Draw(t, "joker"), players...)

		for n := range len(rules.Boxes) * len(players) {
			seat, ok := game.Next()
			if !ok || seat != n%len(players) {
				t.Fatalf("turn %d: next is seat %d, %v", n, seat, ok)
			}
			dice := anyDice.Draw(t, "dice")
			options := game.Seats[seat].Card.Options(dice)
			if len(options) == 0 {
				t.Fatalf("%v has no legal box", dice)
			}
			checkOnlyOptionsAreAccepted(t, game, players[seat], dice, options)
			move := Move{dice, rapid.SampledFrom(options).Draw(t, "option").Box, rapid.IntRange(0, 9).Draw(t, "scratch") == 9}
			game = must(game.Play(Turn{ID: n + 1, Player: players[seat], Move: move}))
			checkTotalIsItsParts(t, game, seat)
		}
		if game.Status() != Finished || !reflect.DeepEqual(must(game.Replay(game.Turns)), game) {
			t.Fatalf("the game is %s, or differs from its replay", game.Status())
		}
	})
}

func checkOnlyOptionsAreAccepted(t *rapid.T, game Game, player string, dice Dice, options []Option) {
	for _, box := range game.Rules.Boxes {
		next, err := game.Play(Turn{Player: player, Move: Move{Dice: dice, Box: box.ID}})
		i := slices.IndexFunc(options, func(o Option) bool { return o.Box == box.ID })
		if (err == nil) != (i >= 0) {
			t.Fatalf("%v in %s: offered %v, but got %v", dice, box.ID, i >= 0, err)
		}
		if err == nil && next.Turns[len(game.Turns)].Earned != options[i] {
			t.Fatalf("offered %+v, but earned %+v", options[i], next.Turns[len(game.Turns)].Earned)
		}
	}
}

func checkTotalIsItsParts(t *rapid.T, game Game, seat int) {
	earned := 0
	for _, turn := range game.Turns {
		if turn.Player == game.Seats[seat].Player {
			earned += turn.Earned.Points + turn.Earned.UpperBonus + turn.Earned.YahtzeeBonus
		}
	}
	totals := game.Seats[seat].Card.Totals()
	if totals.Total != earned || totals.Total != totals.Upper+totals.UpperBonus+totals.Lower+totals.YahtzeeBonus {
		t.Fatalf("the turns earned %d, but the totals are %+v", earned, totals)
	}
}
