package referee

import "testing"

// The referee is held against figures that are known apart from dicepad.

func TestHowManyRollsScoreInEachBox(t *testing.T) {
	got := map[string]int{}
	for _, roll := range EveryRoll(Yahtzee.Dice) {
		for _, box := range Yahtzee.Boxes {
			if box.Kind.Pay(roll) > 0 {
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
	for _, known := range []struct {
		rules   Rules
		joker   Joker
		highest int
	}{
		{Yahtzee, Forced, 1575},
		{Yatzy, None, 374},
		{Kniffel, BestValue, 975},
		{TripleYahtzee, None, 2250},
		{MaxiYatzy, None, 649},
		{Yacht, None, 297},
	} {
		card := NewCard(known.rules, known.joker)
		rolls := SortedRolls(known.rules.Dice)
		// The Yahtzee box comes first, so that every later turn can earn its bonus.
		for _, box := range known.rules.Boxes {
			if box.IsYahtzee {
				card = playBest(card, rolls, box.ID)
			}
		}
		for _, box := range known.rules.Boxes {
			card = playBest(card, rolls, box.ID)
		}
		if got := card.Totals().Total; got != known.highest {
			t.Errorf("%s: got %d, want %d", known.rules.ID, got, known.highest)
		}
	}
}

func TestAJokerIsMultipliedWithItsColumn(t *testing.T) {
	sixes := []int{6, 6, 6, 6, 6}
	card := NewCard(TripleYahtzee, Forced)
	for _, box := range []string{"sixes_1", "sixes_2", "sixes_3", "yahtzee_1", "yahtzee_2", "yahtzee_3"} {
		card, _, _ = card.Play(Move{Dice: sixes, Box: box})
	}
	_, score, _ := card.Play(Move{Dice: sixes, Box: "large_straight_3"})
	if got := score.Total - card.Totals().Total; got != (40+100)*3 {
		t.Errorf("the Joker added %d, want 420", got)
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
