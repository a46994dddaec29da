package scoring

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"dicepad/scoring/problem"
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
		want problem.Code
		mend func()
	}{
		{problem.GameOver, func() { game.Abandoned = false }},
		{problem.PlayerDone, func() { game.Seats[0].Left = false }},
		{problem.RoundMismatch, func() { turn.Round = 2 }},
		{problem.NotYourTurn, func() { game.Order = anyOrder }},
		{problem.BoxFilled, func() { turn.Box = "twos" }},
	} {
		_, err := game.Play(turn)
		wantRefusal(t, err, step.want)
		step.mend()
	}
	if _, err := game.Play(turn); err != nil {
		t.Error(err)
	}
}

// anyRoll draws all alike often, since that is where the rules are hardest.
func anyRoll(rules *Rules) *rapid.Generator[Dice] {
	return rapid.Custom(func(t *rapid.T) Dice {
		faces := rapid.SliceOfN(rapid.IntRange(1, Faces), rules.Dice, rules.Dice).Draw(t, "faces")
		if rapid.IntRange(0, 2).Draw(t, "alike") == 0 {
			faces = slices.Repeat(faces[:1], rules.Dice)
		}
		return must(rules.NewRoll(faces))
	})
}

var anyHouseRules = rapid.Custom(func(t *rapid.T) *Rules {
	d := Definition{
		Base:           rapid.SampledFrom(RuleSets()).Draw(t, "base"),
		Columns:        rapid.SliceOfN(rapid.IntRange(1, maxMultiplier), 1, 2).Draw(t, "columns"),
		Order:          rapid.SampledFrom([]BoxOrder{AnyBox, AnyBox, TopDown}).Draw(t, "order"),
		UpperThreshold: new(rapid.IntRange(0, maxThreshold).Draw(t, "threshold")),
		UpperBonus:     new(rapid.IntRange(0, maxPoints).Draw(t, "bonus")),
	}
	d.Lower = append(d.Base.Definition().Lower, LowerBox{
		ID: "ours", Label: "Ours", Pays: MatchingDice, JokerPoints: new(rapid.IntRange(0, maxPoints).Draw(t, "joker")),
		Needs: &Needs{Groups: rapid.SliceOfN(rapid.IntRange(1, 2), 0, 2).Draw(t, "groups"), SameFace: true},
	})
	if d.Order == AnyBox && d.Base.Dice == 5 {
		d.Jokers = allJokers
	}
	return must(Define("ours", d))
})

func TestRandomGames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.OneOf(rapid.SampledFrom(RuleSets()), anyHouseRules).Draw(t, "rules")
		players := []string{"Ann", "Bo", "Cy"}[:rapid.IntRange(1, 1+2/len(rules.Columns)).Draw(t, "players")]
		game := newGame(rules, rapid.SampledFrom(rules.Jokers).Draw(t, "joker"), players...)

		for n := range len(rules.Boxes) * len(players) {
			seat, ok := game.Next()
			if !ok || seat != n%len(players) {
				t.Fatalf("turn %d: next is seat %d, %v", n, seat, ok)
			}
			dice := anyRoll(rules).Draw(t, "dice")
			options := game.Seats[seat].Card.OptionsFor(dice)
			if len(options) == 0 {
				t.Fatalf("%v has no legal box", dice)
			}
			checkOnlyOptionsAreAccepted(t, game, players[seat], dice, options)
			move := Move{Dice: dice, Box: rapid.SampledFrom(options).Draw(t, "option").Box}
			move.Scratch = rapid.IntRange(0, 9).Draw(t, "scratch") == 9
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
	earned := game.Rules.EmptyCard().Totals().Total
	for _, turn := range game.Turns {
		if turn.Player == game.Seats[seat].Player {
			multiplier := game.Rules.Columns[game.Rules.places[turn.Box]/game.Rules.rows]
			earned += multiplier*turn.Earned.Points + turn.Earned.UpperBonus + turn.Earned.YahtzeeBonus
		}
	}
	totals := game.Seats[seat].Card.Totals()
	parts := totals.Upper + totals.UpperBonus + totals.Lower + totals.YahtzeeBonus
	agree := totals.Total == earned && parts == earned && game.Seats[seat].Total() == earned
	if !agree || earned > game.Rules.HighestTotal() {
		t.Fatalf("the turns earned %d, but the totals are %+v", earned, totals)
	}
}

func TestNoTwoTurnsShareAnID(t *testing.T) {
	game := newGame(yahtzee, forcedJoker, "Ann")
	for _, turn := range []Turn{turnOf("Ann", "11111", "ones"), turnOf("Ann", "22222", "twos")} {
		game = must(game.Play(turn))
	}
	if game.Turns[0].ID != 1 || game.Turns[1].ID != 2 {
		t.Errorf("turns with no id became %+v", game.Turns)
	}
	again := turnOf("Ann", "33333", "threes")
	again.ID = 1
	_, err := game.Play(again)
	wantRefusal(t, err, problem.Invalid)
	_, err = game.Replay(append(game.Turns, again))
	wantRefusal(t, err, problem.Invalid)
}

func TestAGameWithNoSeatsHasNotFinished(t *testing.T) {
	game := NewGame(yahtzee)
	if _, hasNext := game.Next(); game.Status() != InProgress || hasNext {
		t.Errorf("it is %s, and has a next player: %v", game.Status(), hasNext)
	}
	must(game.Join("Ann", "Ann"))
}

func TestJSONNeverLosesAScoreUnseen(t *testing.T) {
	game := must(newGame(yahtzee, forcedJoker, "Ann").Play(turnOf("Ann", "11111", "ones")))
	for _, value := range []any{game, game.Rules, game.Seats[0], game.Seats[0].Card} {
		if text, err := json.Marshal(value); !errors.Is(err, errNoJSON) {
			t.Errorf("a %T became %s, %v", value, text, err)
		}
	}
	for _, text := range []string{`{"Rules":{"ID":"yahtzee"}}`, `{"Seats":[{"Card":{}}]}`} {
		if err := json.Unmarshal([]byte(text), new(Game)); !errors.Is(err, errNoJSON) {
			t.Errorf("%s gave %v", text, err)
		}
	}
}
