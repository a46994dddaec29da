package scoring

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	"dicepad/scoring/problem"
)

func TestWhatABoxInherits(t *testing.T) {
	for name, c := range map[string]struct {
		box               LowerBox
		pays, jokerPays   int
		dice, description string
	}{
		"all":         {LowerBox{}, 25, 25, "33355", "Three alike and a pair of another face: 25."},
		"new points":  {LowerBox{Points: new(30)}, 30, 30, "33355", "Three alike and a pair of another face: 30."},
		"both":        {LowerBox{Points: new(30), JokerPoints: new(0)}, 30, 0, "33355", ""},
		"new pay":     {LowerBox{Pays: Fixed, Points: new(30)}, 30, 0, "33355", ""},
		"by the dice": {LowerBox{Pays: AllDice}, 19, 0, "33355", ""},
		"a run":       {LowerBox{Needs: &Needs{Run: new(3)}, Pays: MatchingDice}, 12, 0, "23455", ""},
		"any face": {
			LowerBox{Needs: &Needs{Groups: []int{3, 2}, SameFace: true}, Pays: MatchingDice}, 10, 20, "22222",
			"Groups of 3 + 2 alike, which may share a face: the sum of those five dice.",
		},
		"the pair comes first": {LowerBox{Needs: groups(2, 3), Pays: MatchingDice}, 20, 0, "66611", ""},
	} {
		c.box.ID = "full_house"
		rules := must(Define("ours", Definition{Lower: []LowerBox{c.box, {ID: "yahtzee"}}}))
		ordinary := offered(rules.EmptyCard(), roll(c.dice))["full_house"]
		joker := offered(cardWith(rules, forcedJoker, boxes{"yahtzee": 50, "fours": 0}), roll("44444"))["full_house"]
		if ordinary != c.pays || joker != c.jokerPays {
			t.Errorf("%s: pays %d, and %d for a Joker", name, ordinary, joker)
		}
		got := rules.Boxes[Faces]
		if got.Label != "Full house" || c.description != "" && described(&got) != c.description {
			t.Errorf("%s: got %q, %q", name, got.Label, described(&got))
		}
	}
}

func TestJokersThatCannotApplyAreNotInherited(t *testing.T) {
	for name, d := range map[string]Definition{
		"six dice":       {Dice: new(6)},
		"top down":       {Order: TopDown},
		"no Yahtzee box": {Lower: []LowerBox{{ID: "chance"}}},
		"no lower boxes": {Lower: []LowerBox{}},
		"none":           {Jokers: []Joker{noJoker}},
	} {
		if rules := must(Define("ours", d)); !slices.Equal(rules.Jokers, []Joker{noJoker}) || rules.YahtzeeBonus != 0 {
			t.Errorf("%s: got %v, with a bonus of %d", name, rules.Jokers, rules.YahtzeeBonus)
		}
	}
}

func TestDefinitionsThatCannotBePlayed(t *testing.T) {
	only := func(box LowerBox) Definition {
		box.ID, box.Label, box.Pays = cmp.Or(box.ID, "ours"), cmp.Or(box.Label, "Ours"), cmp.Or(box.Pays, AllDice)
		return Definition{Lower: []LowerBox{box}}
	}
	forced := []Joker{forcedJoker}
	for _, c := range []struct {
		field string
		d     Definition
	}{
		{"/dice", Definition{Dice: new(7)}},
		{"/dice", Definition{Dice: new(0)}},
		{"/dice", Definition{Base: maxiYatzy, Dice: new(5)}},
		{"/columns", Definition{Columns: []int{}}},
		{"/columns", Definition{Columns: []int{1, 1, 1, 1, 1, 1, 1}}},
		{"/columns/1", Definition{Columns: []int{1, 11}}},
		{"/order", Definition{Order: "bottom_up"}},
		{"/upper_threshold", Definition{UpperThreshold: new(127)}},
		{"/upper_bonus", Definition{UpperBonus: new(-1)}},
		{"/yahtzee_bonus", Definition{YahtzeeBonus: new(1001)}},
		{"/yahtzee_bonus", Definition{Base: yatzy, YahtzeeBonus: new(100)}},
		{"/jokers", Definition{Jokers: []Joker{}}},
		{"/jokers/0", Definition{Jokers: []Joker{"wild"}}},
		{"/jokers/1", Definition{Jokers: []Joker{freeJoker, freeJoker}}},
		{"/jokers", Definition{Jokers: forced, Order: TopDown}},
		{"/jokers", Definition{Jokers: forced, Base: maxiYatzy}},
		{"/jokers", Definition{Jokers: forced, Lower: []LowerBox{}}},
		{"/lower", Definition{Lower: make([]LowerBox, 19)}},
		{"/lower/0/id", only(LowerBox{ID: "Ours"})},
		{"/lower/0/id", only(LowerBox{ID: "aces"})},
		{"/lower/0/label", only(LowerBox{Label: "6s"})},
		{"/lower/0/label", Definition{Lower: []LowerBox{{ID: "ours", Pays: AllDice}}}},
		{"/lower/0/pays", Definition{Lower: []LowerBox{{ID: "ours", Label: "Ours"}}}},
		{"/lower/0/pays", only(LowerBox{Pays: "double"})},
		{"/lower/0/points", only(LowerBox{Pays: Fixed})},
		{"/lower/0/points", only(LowerBox{Pays: Fixed, Points: new(0)})},
		{"/lower/0/points", Definition{Lower: []LowerBox{{ID: "chance", Points: new(20)}}}},
		{"/lower/0/joker_points", only(LowerBox{JokerPoints: new(1001)})},
		{"/lower/0/needs", only(LowerBox{Needs: &Needs{Groups: []int{2}, Run: new(3)}})},
		{"/lower/0/needs/groups", only(LowerBox{Needs: groups(3, 3)})},
		{"/lower/0/needs/groups/1", only(LowerBox{Needs: groups(3, 0)})},
		{"/lower/0/needs/run", only(LowerBox{Needs: &Needs{Run: new(6)}})},
		{"/lower/0/needs/run", only(LowerBox{Needs: &Needs{Run: new(0)}})},
		{"/lower/0/needs/run_from", only(LowerBox{Needs: &Needs{Run: new(4), RunFrom: new(4)}})},
		{"/lower/0/needs/run_from", only(LowerBox{Needs: &Needs{RunFrom: new(1)}})},
		{"/lower/1/id", Definition{Lower: []LowerBox{{ID: "chance"}, {ID: "chance"}}}},
		{"/lower/1/label", Definition{Lower: []LowerBox{{ID: "chance"}, {ID: "yahtzee", Label: "CHANCE!"}}}},
		{"/lower/1/needs", Definition{Lower: []LowerBox{{ID: "yahtzee"}, {ID: "chance", Needs: groups(5)}}}},
	} {
		_, err := Define("ours", c.d)
		refusal := wantRefusal(t, err, problem.Invalid)
		if refusal.Pointer != c.field || strings.Contains(refusal.Error(), "%!") {
			t.Errorf("got %s: %s; want a fault at %s", refusal.Pointer, refusal.Error(), c.field)
		}
	}
}

func TestARuleSetSharesNothingWithItsDefinition(t *testing.T) {
	d := Definition{Lower: []LowerBox{{ID: "full_house", Needs: groups(3, 2), Points: new(30)}}}
	rules := must(Define("ours", d))
	*d.Lower[0].Points, d.Lower[0].Needs.Groups[0] = 1, 5
	*rules.Definition().Lower[0].Points = 2
	if got := offered(rules.EmptyCard(), roll("33355"))["full_house"]; got != 30 {
		t.Errorf("it pays %d", got)
	}
}

func TestACompleteDefinitionTakesNothingFromTheDefaultBase(t *testing.T) {
	for _, rules := range RuleSets() {
		if again := must(Define(rules.ID, rules.Definition())); !reflect.DeepEqual(again, rules) {
			t.Errorf("%s became %+v", rules.ID, again.Definition())
		}
	}
}
