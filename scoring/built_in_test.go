package scoring

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// everyRoll lists each way that the dice can fall, in every order.
func everyRoll(dice int) [][]int {
	if dice == 0 {
		return [][]int{nil}
	}
	var rolls [][]int
	for _, fewer := range everyRoll(dice - 1) {
		for face := 1; face <= 6; face++ {
			rolls = append(rolls, append(slices.Clone(fewer), face))
		}
	}
	return rolls
}

// digits is a roll as sorted text. Its methods score by searching that text, and share nothing with the engine.
type digits string

func digitsOf(faces []int) (d digits) {
	for _, face := range slices.Sorted(slices.Values(faces)) {
		d += digits(strconv.Itoa(face))
	}
	return d
}

func (d digits) sum() (sum int) {
	for _, digit := range d {
		sum += int(digit - '0')
	}
	return sum
}

// take removes the highest face that shows so many times, and returns what that many of it are worth.
func (d digits) take(count int) (worth int, rest digits) {
	for face := range strings.SplitSeq("654321", "") {
		if group := strings.Repeat(face, count); strings.Contains(string(d), group) {
			return digits(group).sum(), digits(strings.ReplaceAll(string(d), face, ""))
		}
	}
	return 0, ""
}

// alike takes groups, the largest first. It is 0 unless all are there.
func (d digits) alike(counts ...int) (sum int) {
	for _, count := range counts {
		var worth int
		if worth, d = d.take(count); worth == 0 {
			return 0
		}
		sum += worth
	}
	return sum
}

func (d digits) shows(runs ...string) bool {
	distinct := string(slices.Compact([]byte(d)))
	return slices.ContainsFunc(runs, func(run string) bool { return strings.Contains(distinct, run) })
}

func payIf(earned bool, points int) int {
	if earned {
		return points
	}
	return 0
}

func (d digits) yahtzee() boxes {
	return boxes{
		"three_of_a_kind": payIf(d.alike(3) > 0, d.sum()),
		"four_of_a_kind":  payIf(d.alike(4) > 0, d.sum()),
		"full_house":      payIf(d.alike(3, 2) > 0, 25),
		"small_straight":  payIf(d.shows("1234", "2345", "3456"), 30),
		"large_straight":  payIf(d.shows("12345", "23456"), 40),
		"yahtzee":         payIf(d.alike(5) > 0, 50),
		"chance":          d.sum(),
	}
}

func (d digits) yatzy() boxes {
	return boxes{
		"one_pair":        d.alike(2),
		"two_pairs":       d.alike(2, 2),
		"three_of_a_kind": d.alike(3),
		"four_of_a_kind":  d.alike(4),
		"small_straight":  payIf(d == "12345", 15),
		"large_straight":  payIf(d == "23456", 20),
		"full_house":      d.alike(3, 2),
		"chance":          d.sum(),
		"yatzy":           payIf(d.alike(5) > 0, 50),
	}
}

func (d digits) maxiYatzy() boxes {
	return boxes{
		"one_pair":        d.alike(2),
		"two_pairs":       d.alike(2, 2),
		"three_pairs":     d.alike(2, 2, 2),
		"three_of_a_kind": d.alike(3),
		"four_of_a_kind":  d.alike(4),
		"five_of_a_kind":  d.alike(5),
		"small_straight":  payIf(d.shows("12345"), 15),
		"large_straight":  payIf(d.shows("23456"), 20),
		"full_straight":   payIf(d == "123456", 21),
		"full_house":      d.alike(3, 2),
		"castle":          d.alike(3, 3),
		"tower":           d.alike(4, 2),
		"chance":          d.sum(),
		"maxi_yatzy":      payIf(d.alike(6) > 0, 100),
	}
}

func (d digits) yacht() boxes {
	return boxes{
		"full_house":     d.alike(3, 2),
		"four_of_a_kind": d.alike(4),
		"small_straight": payIf(d == "12345", 30),
		"large_straight": payIf(d == "23456", 30),
		"chance":         d.sum(),
		"yacht":          payIf(d.alike(5) > 0, 50),
	}
}

func (d digits) card(rules string) boxes {
	column := map[string]func() boxes{
		"yahtzee": d.yahtzee, "kniffel": d.yahtzee, "triple_yahtzee": d.yahtzee,
		"yatzy": d.yatzy, "maxi_yatzy": d.maxiYatzy, "yacht": d.yacht,
	}[rules]()
	for i, box := range []Box{"ones", "twos", "threes", "fours", "fives", "sixes"} {
		column[box] = (i + 1) * strings.Count(string(d), strconv.Itoa(i+1))
	}
	if rules != "triple_yahtzee" {
		return column
	}
	card := boxes{}
	for box, points := range column {
		card[box+"_1"], card[box+"_2"], card[box+"_3"] = points, points, points
	}
	return card
}

func TestEveryRollInEveryBox(t *testing.T) {
	scoringRolls := map[string]boxes{
		"yahtzee": {"three_of_a_kind": 1656, "four_of_a_kind": 156, "full_house": 300, "small_straight": 1200,
			"large_straight": 240, "yahtzee": 6, "chance": 7776, "ones": 4651},
		"yatzy": {"one_pair": 7056, "two_pairs": 2100, "three_of_a_kind": 1656, "four_of_a_kind": 156,
			"small_straight": 120, "large_straight": 120, "full_house": 300, "yatzy": 6},
		"maxi_yatzy": {"three_pairs": 1800, "full_straight": 720, "castle": 300, "tower": 450, "maxi_yatzy": 6},
	}
	for _, rules := range RuleSets() {
		counts, values, scored := boxes{}, map[Box]map[int]bool{}, map[digits]boxes{}
		for _, box := range rules.Boxes {
			values[box.ID] = map[int]bool{0: true}
		}
		for _, faces := range everyRoll(rules.Dice) {
			d := digitsOf(faces)
			if scored[d] == nil {
				scored[d] = d.card(rules.ID)
			}
			got := offered(rules.EmptyCard(), must(rules.NewRoll(faces)))
			if !maps.Equal(got, scored[d]) {
				t.Fatalf("%s, %v: got %v, want %v", rules.ID, faces, got, scored[d])
			}
			for box, points := range got {
				counts[box] += min(points, 1)
				values[box][points] = true
			}
		}
		for box, count := range scoringRolls[rules.ID] {
			if counts[box] != count {
				t.Errorf("%s: %s scores on %d rolls, want %d", rules.ID, box, counts[box], count)
			}
		}
		for _, box := range rules.Boxes {
			if want := slices.Sorted(maps.Keys(values[box.ID])); !slices.Equal(box.Values(), want) {
				t.Errorf("%s: %s has the values %v, want %v", rules.ID, box.ID, box.Values(), want)
			}
		}
	}
}

// perfectGame fills the Yahtzee boxes, and then each box in turn with the roll that adds most.
func perfectGame(rules *Rules, joker Joker) Card {
	card := NewCard(rules, joker)
	order := slices.Clone(rules.Boxes)
	rank := func(box BoxRule) int {
		if box.IsUpper() {
			return 1
		}
		return payIf(!box.lower.Needs.allAlike(rules.Dice), 2)
	}
	slices.SortStableFunc(order, func(a, b BoxRule) int { return rank(a) - rank(b) })
	for _, box := range order {
		best, highest := card, -1
		for _, roll := range distinctRolls(rules.Dice) {
			if next, earned, err := card.Play(Move{Dice: roll, Box: box.ID}); err == nil && earned.Total > highest {
				best, highest = next, earned.Total
			}
		}
		card = best
	}
	return card
}

func TestHighestTotals(t *testing.T) {
	for rules, want := range map[*Rules]int{
		yahtzee: 1575, yatzy: 374, kniffel: 975, maxiYatzy: 649, yacht: 297, tripleYahtzee: 2250 + 12*100*(1+2+3),
	} {
		played := perfectGame(rules, rules.Jokers[0]).Totals().Total
		if played != want || rules.HighestTotal() != want {
			t.Errorf("%s: played %d, and the bound is %d; want %d", rules.ID, played, rules.HighestTotal(), want)
		}
	}
	if got := perfectGame(tripleYahtzee, noJoker).Totals().Total; got != 2250 {
		t.Errorf("Triple Yahtzee with no extra Yahtzee: got %d, want 2250", got)
	}
}

// Stored cards are lists of points in this order.
func TestTheOrderOfTheBoxesNeverChanges(t *testing.T) {
	const ofYahtzee = "three_of_a_kind four_of_a_kind full_house small_straight large_straight yahtzee chance"
	for rules, want := range map[*Rules]string{
		yahtzee: ofYahtzee, kniffel: ofYahtzee, tripleYahtzee: ofYahtzee,
		yatzy: "one_pair two_pairs three_of_a_kind four_of_a_kind small_straight large_straight " +
			"full_house chance yatzy",
		maxiYatzy: "one_pair two_pairs three_pairs three_of_a_kind four_of_a_kind five_of_a_kind small_straight " +
			"large_straight full_straight full_house castle tower chance maxi_yatzy",
		yacht: "full_house four_of_a_kind small_straight large_straight chance yacht",
	} {
		var got []string
		for _, box := range rules.Definition().Lower {
			got = append(got, string(box.ID))
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s has %v", rules.ID, got)
		}
	}
}
