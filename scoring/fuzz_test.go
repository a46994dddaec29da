package scoring

import (
	"slices"
	"strings"
	"testing"
)

func FuzzParseDice(f *testing.F) {
	for _, seed := range []string{"33531", "3,3,5,3,1", "3-3-5-3-1", " 3 3 5 3 1", "3,3-5", "\xff3531"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		dice, err := ParseDice(text)
		if err != nil {
			wantRefusal(t, err, InvalidDice)
			return
		}
		digits := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
		if _, err := NewDice(dice[:]); err != nil || dice.String() != digits {
			t.Errorf("%q gave %v", text, dice)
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
				wantRefusal(t, err, UnknownBox)
			} else if !slices.ContainsFunc(rules.Boxes, func(b BoxRule) bool { return b.ID == box }) {
				t.Errorf("%q gave %q, which %s does not have", text, box, rules.ID)
			}
		}
	})
}
