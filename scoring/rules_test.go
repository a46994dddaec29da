package scoring

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func everyRoll() []Dice {
	rolls := make([]Dice, 7776)
	for n := range rolls {
		for i, rest := 0, n; i < 5; i, rest = i+1, rest/6 {
			rolls[n][i] = rest%6 + 1
		}
	}
	return rolls
}

// byText scores a roll from its sorted digits, sharing nothing with the engine.
func byText(rules string, dice Dice) boxes {
	slices.Sort(dice[:])
	text := dice.String()
	sum := dice[0] + dice[1] + dice[2] + dice[3] + dice[4]
	distinct := string(slices.Compact([]byte(text)))
	want := boxes{"chance": sum}
	atLeast := map[int][]int{}
	for i, box := range []Box{"ones", "twos", "threes", "fours", "fives", "sixes"} {
		count := strings.Count(text, string(rune('1'+i)))
		want[box] = count * (i + 1)
		for n := 1; n <= count; n++ {
			atLeast[n] = append(atLeast[n], i+1)
		}
	}
	pay := func(box Box, earned bool, points func() int) {
		want[box] = 0
		if earned {
			want[box] = points()
		}
	}
	flat := func(points int) func() int { return func() int { return points } }
	fullHouse := len(distinct) == 2 && len(atLeast[2]) == 2
	pay(Box(rules), len(distinct) == 1, flat(50))
	if rules == "yahtzee" {
		pay("three_of_a_kind", len(atLeast[3]) > 0, flat(sum))
		pay("four_of_a_kind", len(atLeast[4]) > 0, flat(sum))
		pay("full_house", fullHouse, flat(25))
		pay("small_straight", strings.Contains(distinct, "1234") || strings.Contains(distinct, "2345") ||
			strings.Contains(distinct, "3456"), flat(30))
		pay("large_straight", text == "12345" || text == "23456", flat(40))
		return want
	}
	pay("one_pair", len(atLeast[2]) > 0, func() int { return 2 * slices.Max(atLeast[2]) })
	pay("two_pairs", len(atLeast[2]) == 2, func() int { return 2 * (atLeast[2][0] + atLeast[2][1]) })
	pay("three_of_a_kind", len(atLeast[3]) > 0, func() int { return 3 * atLeast[3][0] })
	pay("four_of_a_kind", len(atLeast[4]) > 0, func() int { return 4 * atLeast[4][0] })
	pay("small_straight", text == "12345", flat(15))
	pay("large_straight", text == "23456", flat(20))
	pay("full_house", fullHouse, flat(sum))
	return want
}

func TestEveryRollInEveryBox(t *testing.T) {
	scoringRolls := map[string]boxes{
		"yahtzee": {"three_of_a_kind": 1656, "four_of_a_kind": 156, "full_house": 300, "small_straight": 1200,
			"large_straight": 240, "yahtzee": 6, "chance": 7776, "ones": 4651},
		"yatzy": {"one_pair": 7056, "two_pairs": 2100, "three_of_a_kind": 1656, "four_of_a_kind": 156,
			"small_straight": 120, "large_straight": 120, "full_house": 300, "yatzy": 6},
	}
	for id, want := range scoringRolls {
		rules := must(ParseRules(id))
		counts := boxes{}
		for _, dice := range everyRoll() {
			got := offered(NewCard(rules, rules.Jokers[0]), dice)
			if !maps.Equal(got, byText(id, dice)) {
				t.Fatalf("%s, %v: got %v, want %v", id, dice, got, byText(id, dice))
			}
			for box, points := range got {
				counts[box] += min(points, 1)
			}
		}
		for box, count := range want {
			if counts[box] != count {
				t.Errorf("%s: %s scores on %d rolls, want %d", id, box, counts[box], count)
			}
		}
	}
}

func TestHighestTotal(t *testing.T) {
	if got := yahtzee.highestTotal(); got != 1575 {
		t.Errorf("Yahtzee: got %d, want 1575", got)
	}
	if got := yatzy().highestTotal(); got != 374 {
		t.Errorf("Yatzy: got %d, want 374", got)
	}
}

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
			if got, err := yatzy().ParseBox(text); got != want {
				t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
			}
		}
	}
	for _, text := range []string{"", " ", "straight", "3", "one_pair", "kind", "bonus"} {
		_, err := yahtzee.ParseBox(text)
		wantRefusal(t, err, UnknownBox)
	}
}

func TestParseDice(t *testing.T) {
	for _, text := range []string{"3,3,5,3,1", "3-3-5-3-1", "33531", "3 3 5 3 1", "3, 3, 5, 3, 1"} {
		if got, err := ParseDice(text); got != (Dice{3, 3, 5, 3, 1}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "3353", "335311", "33530", "33537", "3,3,5,31", "-3,3,5,3,1", "3,,3,5,3,1", "3.3531", "３3531"} {
		_, err := ParseDice(text)
		wantRefusal(t, err, InvalidDice)
	}
}

func TestSettingsOutsideTheRuleSetAreRefused(t *testing.T) {
	_, err := yatzy().ParseJoker("forced")
	wantRefusal(t, err, Invalid)
	_, err = ParseRules("kniffel")
	wantRefusal(t, err, Invalid)
	_, err = ParseTurnOrder("random")
	wantRefusal(t, err, Invalid)
}
