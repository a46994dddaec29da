package scoring

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dicepad/scoring/problem"
)

func FuzzParseRoll(f *testing.F) {
	for _, seed := range []string{
		"33531", "3,3,5,3,1", "3-3-5-3-1", " 3 3 5 3 1", "3,3-5", "\xff3531",
		"335316", "3,3,5,3,1,6", "335310", "3353166",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		digits := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
		for _, rules := range []*Rules{yahtzee, maxiYatzy} {
			dice, err := rules.ParseRoll(text)
			if err != nil {
				wantRefusal(t, err, problem.InvalidDice)
			} else if _, err := rules.NewRoll(dice.Faces()); err != nil || dice.String() != digits {
				t.Errorf("%q gave %v under %s", text, dice, rules.ID)
			}
		}
	})
}

func FuzzParseBox(f *testing.F) {
	for _, seed := range []string{"ones", "Full House", "3ofKind", "sm. str", "", "\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, rules := range RuleSets() {
			box, err := rules.ParseBox(text)
			if err != nil {
				wantRefusal(t, err, problem.UnknownBox)
			} else if !slices.ContainsFunc(rules.Boxes, func(b BoxRule) bool { return b.ID == box }) {
				t.Errorf("%q gave %q, which %s does not have", text, box, rules.ID)
			}
		}
	})
}

// FuzzDefinitions reads a definition from JSON. What is accepted must be playable.
func FuzzDefinitions(f *testing.F) {
	for _, rules := range RuleSets() {
		f.Add(must(json.Marshal(rules.Definition())), uint64(1))
	}
	f.Add([]byte(`{"order":"top_down","upper_threshold":0,"lower":[{"id":"chance","needs":{"run":1}}]}`), uint64(2))
	f.Add([]byte(`{"jokers":["none","free"],"lower":[{"id":"yahtzee","pays":"matching_dice"}]}`), uint64(3))
	f.Fuzz(func(t *testing.T, text []byte, seed uint64) {
		var d Definition
		if json.Unmarshal(text, &d) != nil {
			return
		}
		d.Base = RuleSets()[seed%uint64(len(builtIn))]
		rules, err := Define("ours", d)
		if err != nil {
			if refusal := wantRefusal(t, err, problem.Invalid); refusal.Pointer == "" {
				t.Errorf("%q names no field", refusal.Error())
			}
			return
		}
		checkPlayable(t, rules, rand.New(rand.NewPCG(seed, 1)))
	})
}

func checkPlayable(t *testing.T, rules *Rules, random *rand.Rand) {
	rolls := distinctRolls(rules.Dice)
	card, copied := NewCard(rules, rules.Jokers[random.IntN(len(rules.Jokers))]), rules.CardToCopy()
	for !card.Full() {
		roll := rolls[random.IntN(len(rolls))*random.IntN(2)] // the first is all alike
		options := card.OptionsFor(roll)
		option := options[random.IntN(len(options))]
		card, _ = play(t, card, Move{Dice: roll, Box: option.Box})
		copied = must(copied.With(option.Box, option.Points))
	}
	totals := card.Totals()
	if copied = must(copied.WithYahtzeeBonus(totals.YahtzeeBonus)); copied.Totals() != totals {
		t.Errorf("the card has %+v, and its copy %+v", totals, copied.Totals())
	}
	if totals.Total > rules.HighestTotal() {
		t.Errorf("%d passes the highest total, %d", totals.Total, rules.HighestTotal())
	}
	for _, box := range rules.Boxes {
		// With its column, one label can spell another, and is then refused.
		got, err := rules.ParseBox(box.Label + columnSuffix(rules, box))
		if got != box.ID && (err == nil || len(rules.Columns) == 1) {
			t.Errorf("the label of %s reads as %q, %v", box.ID, got, err)
		}
	}
}

func columnSuffix(rules *Rules, box BoxRule) string {
	if len(rules.Columns) == 1 {
		return ""
	}
	return fmt.Sprint(" ", box.Column)
}
