package referee

import "testing"

// The referee is held against figures that are known apart from dicepad.

func TestHowManyRollsScoreInEachBox(t *testing.T) {
	got := map[string]int{}
	for _, roll := range EveryRoll(Yahtzee.Dice) {
		for _, box := range Yahtzee.Boxes {
			if box.Pay(roll) > 0 {
				got[box.ID]++
			}
		}
	}
	for box, want := range map[string]int{
		"three_of_a_kind": 1656,
		"four_of_a_kind":  156,
		"full_house":      300,
		"small_straight":  1200,
		"large_straight":  240,
		"yahtzee":         6,
		"chance":          7776,
	} {
		if got[box] != want {
			t.Errorf("%d rolls score in %s, want %d", got[box], box, want)
		}
	}
}

func TestTheHighestTotals(t *testing.T) {
	highest := map[string]int{"yahtzee": 1575, "yatzy": 374}
	for _, rules := range RuleSets {
		card := NewCard(rules, rules.Jokers[0])
		rolls := EveryRoll(rules.Dice)
		// The Yahtzee box comes first, so that every later turn can earn its bonus.
		card = playBest(card, rolls, rules.YahtzeeBox)
		for _, box := range rules.Boxes {
			card = playBest(card, rolls, box.ID)
		}
		if got := card.Totals().Total; got != highest[rules.ID] {
			t.Errorf("%s: got %d, want %d", rules.ID, got, highest[rules.ID])
		}
	}
}

func playBest(card Card, rolls [][]int, box string) Card {
	best := card
	for _, roll := range rolls {
		if after, score, _ := card.Play(Move{Dice: roll, Box: box}); score.Total > best.Totals().Total {
			best = after
		}
	}
	return best
}
