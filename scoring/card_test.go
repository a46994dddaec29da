package scoring

import (
	"maps"
	"testing"

	"dicepad/scoring/problem"
)

func TestJokers(t *testing.T) {
	lowerFilled := boxes{"three_of_a_kind": 0, "four_of_a_kind": 0, "full_house": 0, "small_straight": 0,
		"large_straight": 0, "chance": 0, "fours": 12}
	otherUpper := boxes{"ones": 0, "twos": 0, "threes": 0, "fives": 0, "sixes": 0}
	plainLower := boxes{"three_of_a_kind": 20, "four_of_a_kind": 20, "full_house": 0, "small_straight": 0,
		"large_straight": 0, "chance": 20}
	jokerLower := boxes{"three_of_a_kind": 20, "four_of_a_kind": 20, "full_house": 25, "small_straight": 30,
		"large_straight": 40, "chance": 20}
	union := func(parts ...boxes) boxes {
		all := boxes{}
		for _, part := range parts {
			maps.Copy(all, part)
		}
		return all
	}

	for _, c := range []struct {
		name         string
		joker        Joker
		filled, want boxes
	}{
		{"forced, own box open", forcedJoker, nil, boxes{"fours": 20}},
		{"forced, own box filled", forcedJoker, boxes{"fours": 12}, jokerLower},
		{"forced, own box scratched", forcedJoker, boxes{"fours": 0}, jokerLower},
		{"forced, lower boxes filled", forcedJoker, lowerFilled, otherUpper},
		{"free, own box open", freeJoker, nil, union(otherUpper, plainLower, boxes{"fours": 20})},
		{"free, own box filled", freeJoker, boxes{"fours": 12}, union(otherUpper, jokerLower)},
		{"free, lower boxes filled", freeJoker, lowerFilled, otherUpper},
		{"none, own box open", noJoker, nil, union(otherUpper, plainLower, boxes{"fours": 20})},
		{"none, own box filled", noJoker, boxes{"fours": 12}, union(otherUpper, plainLower)},
	} {
		for held, bonus := range map[int]int{50: 100, 0: 0} {
			card := cardWith(yahtzee, c.joker, union(c.filled, boxes{"yahtzee": held}))
			if got := offered(card, roll("44444")); !maps.Equal(got, c.want) {
				t.Errorf("%s, holding %d: got %v, want %v", c.name, held, got, c.want)
			}
			if c.joker == noJoker {
				bonus = 0
			}
			for _, option := range card.OptionsFor(roll("44444")) {
				if option.YahtzeeBonus != bonus || option.Joker != (c.joker != noJoker) {
					t.Errorf("%s, holding %d: got %+v, want a bonus of %d", c.name, held, option, bonus)
				}
			}
		}
	}
}

func TestFiveAlikeIsOrdinaryWhileItsBoxIsOpen(t *testing.T) {
	for _, joker := range yahtzee.Jokers {
		options := cardWith(yahtzee, joker, boxes{"fours": 12}).OptionsFor(roll("44444"))
		if len(options) != 12 {
			t.Errorf("%s: got %d options, want 12", joker, len(options))
		}
		for _, option := range options {
			if option.Joker || option.YahtzeeBonus != 0 || option.Box == "full_house" && option.Points != 0 {
				t.Errorf("%s: got %+v", joker, option)
			}
		}
	}
}

func TestAScratchedJokerStillEarnsItsBonus(t *testing.T) {
	card := cardWith(yahtzee, forcedJoker, boxes{"yahtzee": 50})
	_, got, err := card.Play(Move{Dice: roll("44444"), Box: "fours", Scratch: true})
	if want := (Option{Box: "fours", Joker: true, YahtzeeBonus: 100, Total: 150}); got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for _, c := range []struct {
		filled boxes
		box    Box
		code   problem.Code
		detail string
	}{
		{boxes{"yahtzee": 50}, "chance", problem.JokerBoxRequired, "Five 4s must go in Fours while it is open."},
		{boxes{"yahtzee": 0, "fours": 8}, "ones", problem.JokerBoxRequired,
			"Five 4s must go in a lower box while one is open."},
		{boxes{"yahtzee": 50}, "yahtzee", problem.BoxFilled, "Yahtzee is already filled, with 50."},
		{boxes{"ones": 0}, "ones", problem.BoxFilled, "Ones is already filled, with 0."},
	} {
		_, _, err := cardWith(yahtzee, forcedJoker, c.filled).Play(Move{Dice: roll("44444"), Box: c.box})
		if refusal := wantRefusal(t, err, c.code); refusal.Error() != c.detail || len(LegalBoxes(&refusal)) == 0 {
			t.Errorf("got %+v, want %q with options", refusal, c.detail)
		}
	}
}

func TestUpperBonusStartsAt63(t *testing.T) {
	for rules, bonus := range map[*Rules]int{yahtzee: 35, yatzy: 50} {
		card := cardWith(rules, noJoker, boxes{"sixes": 30, "fives": 20, "twos": 10})
		for dice, want := range map[string]int{"11234": 0, "11123": bonus, "11112": bonus} {
			next, earned, err := card.Play(Move{Dice: roll(dice), Box: "ones"})
			if err != nil || earned.UpperBonus != want || next.Totals().UpperBonus != want {
				t.Errorf("%s, %s: got %+v, %v; want a bonus of %d", rules.ID, dice, earned, err, want)
			}
		}
	}
}

func TestACopiedCardHoldsOnlyWhatDiceCanGive(t *testing.T) {
	empty := NewCard(yahtzee, forcedJoker)
	for box, points := range (boxes{"fives": 18, "yahtzee": 20, "ones": -1, "chance": 4, "sixes": 36, "twos": 258}) {
		_, err := empty.With(box, points)
		wantRefusal(t, err, problem.Invalid)
	}
	for _, c := range []struct {
		card  Card
		bonus int
	}{
		{cardWith(yahtzee, forcedJoker, boxes{"yahtzee": 0, "ones": 5}), 100},
		{cardWith(yahtzee, forcedJoker, boxes{"yahtzee": 50, "ones": 5}), 50},
		{cardWith(yahtzee, forcedJoker, boxes{"yahtzee": 50, "ones": 5}), 200},
		{cardWith(yahtzee, forcedJoker, boxes{"yahtzee": 50, "ones": 5}), -100},
		{cardWith(yahtzee, noJoker, boxes{"yahtzee": 50, "ones": 5}), 100},
		{cardWith(yatzy, noJoker, boxes{"yatzy": 50, "ones": 5}), 100},
	} {
		_, err := c.card.WithYahtzeeBonus(c.bonus)
		wantRefusal(t, err, problem.Invalid)
	}
}

func play(t *testing.T, card Card, move Move) (Card, Option) {
	t.Helper()
	next, earned, err := card.Play(move)
	if err != nil {
		t.Fatalf("%+v: %v", move, err)
	}
	return next, earned
}

func TestAnExtraKniffel(t *testing.T) {
	for _, c := range []struct {
		joker Joker
		held  int
		dice  string
		want  Option
	}{
		{bestValueJoker, 50, "44444", Option{Box: "fives", Points: 25, Joker: true, YahtzeeBonus: 50, Total: 125}},
		{bestValueJoker, 50, "22222", Option{Box: "chance", Points: 30, Joker: true, YahtzeeBonus: 50, Total: 130}},
		{bestValueJoker, 0, "22222", Option{Box: "chance", Points: 10, Total: 10}},
		{bonusOnlyJoker, 50, "22222", Option{Box: "large_straight", Joker: true, YahtzeeBonus: 50, Total: 100}},
		{bonusOnlyJoker, 0, "22222", Option{Box: "twos", Points: 10, Total: 10}},
		{noJoker, 50, "22222", Option{Box: "twos", Points: 10, Total: 60}},
	} {
		card := cardWith(kniffel, c.joker, boxes{"yahtzee": c.held})
		if _, got := play(t, card, Move{Dice: roll(c.dice), Box: c.want.Box}); got != c.want {
			t.Errorf("%s, holding %d: got %+v, want %+v", c.joker, c.held, got, c.want)
		}
	}
	card := cardWith(kniffel, bestValueJoker, boxes{"yahtzee": 50, "fours": 16, "fives": 20})
	if _, got := play(t, card, Move{Dice: roll("11111"), Box: "sixes"}); got.UpperBonus != 35 {
		t.Errorf("a Joker that passes 63 earned %+v", got)
	}
}

func TestAnExtraYahtzeeWithSeveralColumns(t *testing.T) {
	card := cardWith(tripleYahtzee, forcedJoker, boxes{"yahtzee_1": 50, "yahtzee_2": 50, "sixes_1": 0})
	if got := card.OptionsFor(roll("66666")); len(got) != 36 || got[0].Joker {
		t.Errorf("while a Yahtzee box is open, got %+v", got)
	}
	scratched, card := must(card.With("yahtzee_3", 0)), must(card.With("yahtzee_3", 50))
	if got, want := offered(card, roll("66666")), (boxes{"sixes_2": 30, "sixes_3": 30}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, got := play(t, scratched, Move{Dice: roll("66666"), Box: "sixes_2"}); !got.Joker || got.YahtzeeBonus != 0 {
		t.Errorf("after a 0, got %+v", got)
	}

	card = must(must(card.With("sixes_2", 0)).With("sixes_3", 0))
	next, got := play(t, card, Move{Dice: roll("66666"), Box: "large_straight_3"})
	if want := (Option{"large_straight_3", 40, true, 0, 300, 300 + 420}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	third := Column{Multiplier: 3, UpperNeeded: 63, Totals: Totals{Lower: 270, YahtzeeBonus: 300, Total: 570}}
	if next.Column(2) != third || next.Yahtzees() != 4 {
		t.Errorf("got %+v and %d Yahtzees", next.Column(2), next.Yahtzees())
	}
}

func TestEachColumnEarnsItsOwnUpperBonus(t *testing.T) {
	card := cardWith(tripleYahtzee, forcedJoker, boxes{"sixes_2": 30, "fives_2": 25, "sixes_3": 30, "ones_1": 5})
	if card.UpperNeeded() != 8 || card.Totals().UpperBonus != 0 {
		t.Errorf("it needs %d, with %+v", card.UpperNeeded(), card.Totals())
	}
	card, earned := play(t, card, Move{Dice: roll("44123"), Box: "fours_2"})
	if earned.Points != 8 || earned.UpperBonus != 70 || card.UpperNeeded() != 33 {
		t.Errorf("earned %+v, and then needs %d", earned, card.UpperNeeded())
	}
}

func TestOneCopiedBonusForSeveralColumns(t *testing.T) {
	card := cardWith(tripleYahtzee, forcedJoker,
		boxes{"yahtzee_1": 50, "yahtzee_2": 50, "yahtzee_3": 50, "ones_2": 5, "ones_3": 5})
	for _, bonus := range []int{100, 250, 400, 600} {
		_, err := card.WithYahtzeeBonus(bonus)
		wantRefusal(t, err, problem.Invalid)
	}
	copied := must(card.WithYahtzeeBonus(500))
	if !copied.Column(0).Unsplit || copied.Totals().Total != 825 || copied.Yahtzees() != 3 {
		t.Errorf("got %+v, with %d Yahtzees", copied.Totals(), copied.Yahtzees())
	}
	split := must(card.WithColumnBonuses([]int{0, 200, 300}))
	if split.Column(0).Unsplit || split.Totals() != copied.Totals() || split.Yahtzees() != 5 {
		t.Errorf("got %+v, with %d Yahtzees", split.Totals(), split.Yahtzees())
	}
}

func TestTopDownAllowsTheFirstOpenBoxOfEachColumn(t *testing.T) {
	rules := must(Define("forced", Definition{Order: TopDown, Columns: []int{1, 2}}))
	card := cardWith(rules, noJoker, boxes{"ones_1": 1})
	if got, want := offered(card, roll("12234")), (boxes{"twos_1": 4, "ones_2": 1}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	_, _, err := card.Play(Move{Dice: roll("12234"), Box: "ones_1"})
	wantRefusal(t, err, problem.BoxFilled)
	_, _, err = card.Play(Move{Dice: roll("12234"), Box: "chance_2"})
	const want = "The boxes are filled from the top, so Ones (column 2) comes before Chance (column 2)."
	refusal := wantRefusal(t, err, problem.BoxOutOfOrder)
	if refusal.Error() != want || len(LegalBoxes(&refusal)) != 2 {
		t.Errorf("got %+v", refusal)
	}
}
