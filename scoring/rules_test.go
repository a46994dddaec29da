package scoring

import (
	"strings"
	"testing"

	"dicepad/scoring/problem"
)

func TestParseBox(t *testing.T) {
	for want, spellings := range map[Box][]string{
		"full_house":      {"Full House", "fullHouse", "full-house", " FULL_HOUSE "},
		"three_of_a_kind": {"3 of a kind", "3ofKind", "Three-of-a-Kind", "3 kind", "3oak"},
		"ones":            {"aces", "1s", "1's", "Ones"},
		"sixes":           {"6s"},
		"small_straight":  {"SmStraight", "sm. str.", "short straight"},
		"large_straight":  {"LgStraight", "long straight"},
		"two_pairs":       {"2 pair", "Two Pairs"},
		"one_pair":        {"pair", "1 pair"},
		"yatzy":           {"5 of a kind"},
	} {
		for _, text := range spellings {
			if got, err := yatzy.ParseBox(text); got != want {
				t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"", " ", "straight", "3", "one_pair", "kind", "bonus"} {
		_, err := yahtzee.ParseBox(text)
		wantRefusal(t, err, problem.UnknownBox)
	}
}

func TestParseRoll(t *testing.T) {
	for _, text := range []string{"3,3,5,3,1", "3-3-5-3-1", "33531", "3 3 5 3 1", "3, 3, 5, 3, 1"} {
		if got, err := yahtzee.ParseRoll(text); got != (Dice{3, 3, 5, 3, 1}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{
		"", "3353", "335311", "33530", "33537", "3,3,5,31", "-3,3,5,3,1", "3,,3,5,3,1", "3.3531", "３3531",
	} {
		_, err := yahtzee.ParseRoll(text)
		wantRefusal(t, err, problem.InvalidDice)
	}
}

func TestSettingsOutsideTheRuleSetAreRefused(t *testing.T) {
	_, err := yatzy.ParseJoker("forced")
	wantRefusal(t, err, problem.Invalid)
	_, err = ParseRules("farkle")
	wantRefusal(t, err, problem.Invalid)
	_, err = ParseTurnOrder("random")
	wantRefusal(t, err, problem.Invalid)
}

func TestParseBoxWithColumnsLabelsAndSymbols(t *testing.T) {
	ours := must(Define("ours", Definition{Columns: []int{1, 2}, Lower: []LowerBox{
		{ID: "top_3", Label: "🎲", Pays: AllDice}, {ID: "star", Label: "★", Pays: AllDice},
		{ID: "chance"}, {ID: "again", Label: "Chance 2", Pays: AllDice},
	}}))
	for _, c := range []struct {
		rules *Rules
		text  string
		want  Box
	}{
		{tripleYahtzee, "Full House 2", "full_house_2"},
		{tripleYahtzee, "3 of a kind (3)", "three_of_a_kind_3"},
		{tripleYahtzee, "aces1", "ones_1"},
		{tripleYahtzee, "ones_4", ""},
		{tripleYahtzee, "ones", ""},
		{yahtzee, "ones_1", ""},
		{kniffel, "Kniffel", "yahtzee"},
		{yacht, "choice", "chance"},
		{yacht, "Big straight", "large_straight"},
		{maxiYatzy, "5 of a kind", "five_of_a_kind"},
		{maxiYatzy, "6 of a kind", "maxi_yatzy"},
		{ours, "★ 2", "star_2"},
		{ours, "Top 3 1", "top_3_1"},
		{ours, "top_3", ""},
		{ours, "Chance 2", ""},
		{ours, "Chance 2 1", "again_1"},
		{ours, "chance_2", "chance_2"},
	} {
		got, err := c.rules.ParseBox(c.text)
		if got != c.want {
			t.Errorf("%s, %q: got %q, %v; want %q", c.rules.ID, c.text, got, err, c.want)
		}
		if c.want == "" {
			wantRefusal(t, err, problem.UnknownBox)
		}
	}
}

func TestDescriptions(t *testing.T) {
	for rules, want := range map[*Rules]string{
		yahtzee: `At least three alike: the sum of all dice.
			At least four alike: the sum of all dice.
			Three alike and a pair of another face: 25.
			Four faces in a row: 30.
			Five faces in a row: 40.
			Five alike: 50.
			Any roll: the sum of all dice.`,
		yatzy: `Two alike: the sum of the highest pair.
			Pairs of two faces: the sum of those four dice.
			Three alike: the sum of those three.
			Four alike: the sum of those four.
			1 2 3 4 5: 15.
			2 3 4 5 6: 20.
			Three alike and a pair of another face: the sum of all dice.
			Any roll: the sum of all dice.
			Five alike: 50.`,
	} {
		for i, line := range strings.Split(want, "\n") {
			if got := described(&rules.Boxes[Faces+i]); got != strings.TrimSpace(line) {
				t.Errorf("%s: got %q, want %q", rules.ID, got, line)
			}
		}
	}
}
