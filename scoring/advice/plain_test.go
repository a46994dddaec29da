package advice

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"dicepad/scoring"
	"dicepad/scoring/problem"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func everySetting(sets ...*scoring.Rules) (cards []scoring.Card) {
	for _, rules := range sets {
		for _, joker := range rules.Jokers {
			if Covers(rules) {
				cards = append(cards, scoring.NewCard(rules, joker))
			}
		}
	}
	return cards
}

func house(d scoring.Definition) *scoring.Rules { return must(scoring.Define("ours", d)) }

// dearest pays the most that any definition with advice can: about 24,000, times 10.
func dearest(lowerBoxes, threshold int) *scoring.Rules {
	d := scoring.Definition{
		Columns: []int{10}, UpperThreshold: &threshold, UpperBonus: new(1000), YahtzeeBonus: new(1000),
		Jokers: []scoring.Joker{"forced"}, Lower: []scoring.LowerBox{{ID: "yahtzee", Points: new(1000)}},
	}
	for _, letter := range "abcdefgh"[:lowerBoxes-1] {
		box := scoring.LowerBox{ID: scoring.Box(letter), Label: string(letter), Pays: scoring.Fixed, Points: new(1000)}
		d.Lower = append(d.Lower, box)
	}
	return house(d)
}

// oddRules each break something that a solver for Yahtzee alone could take for granted.
var oddRules = []*scoring.Rules{
	dearest(9, 60),
	house(scoring.Definition{Order: scoring.TopDown, UpperThreshold: new(50)}),
	house(scoring.Definition{UpperThreshold: new(10), Lower: []scoring.LowerBox{}}),
	house(scoring.Definition{UpperThreshold: new(0), Lower: []scoring.LowerBox{{ID: "chance"}}}),
	house(scoring.Definition{
		Columns: []int{3}, UpperThreshold: new(126), YahtzeeBonus: new(0),
		Jokers: []scoring.Joker{"best_value", "free"},
		Lower:  []scoring.LowerBox{{ID: "yahtzee", Pays: scoring.AllDice}, {ID: "chance", JokerPoints: new(0)}},
	}),
}

// plainSolver tries every keep, every roll and every box, scratches too, on whole cards.
// It shares nothing with the real solver but package scoring.
type plainSolver map[scoring.Card]float64

func (p plainSolver) finalTotal(card scoring.Card) float64 {
	if card.Full() {
		return float64(card.Totals().Total)
	}
	if _, known := p[card]; !known {
		turn := plainTurn{p, card, map[plainKeep]float64{}}
		p[card] = turn.afterRolling(plainKeep{rollsLeft: 3})
	}
	return p[card]
}

type plainTurn struct {
	plainSolver
	card  scoring.Card
	keeps map[plainKeep]float64
}

// plainKeep has 0 for a die that is yet to be rolled.
type plainKeep struct {
	dice      scoring.Dice
	rollsLeft int
}

func (t plainTurn) afterRolling(k plainKeep) float64 {
	slices.Sort(k.dice[:diceCount])
	total, known := t.keeps[k]
	if known {
		return total
	}
	switch {
	case k.dice[0] == 0:
		for k := k; k.dice[0] < 6; {
			k.dice[0]++
			total += t.afterRolling(k) / 6
		}
	case k.rollsLeft > 1:
		for kept := range 32 {
			next := plainKeep{rollsLeft: k.rollsLeft - 1}
			for i := range diceCount {
				next.dice[i] = k.dice[i] * (kept >> i & 1)
			}
			total = max(total, t.afterRolling(next))
		}
	default:
		for _, option := range t.card.OptionsFor(k.dice) {
			for _, scratch := range []bool{false, true} {
				next, _, _ := t.card.Play(scoring.Move{Dice: k.dice, Box: option.Box, Scratch: scratch})
				total = max(total, t.finalTotal(next))
			}
		}
	}
	t.keeps[k] = total
	return total
}

// randomDice are mostly of one face, so that Jokers and the upper bonus come into play.
func randomDice(random *rand.Rand) (dice scoring.Dice) {
	face := 1 + random.IntN(6)
	for i := range diceCount {
		if dice[i] = face; random.IntN(4) == 0 {
			dice[i] = 1 + random.IntN(6)
		}
	}
	return dice
}

func lateCard(random *rand.Rand, card scoring.Card, open int) scoring.Card {
	for card.Filled() < len(card.Rules().Boxes)-open {
		dice := randomDice(random)
		options := card.OptionsFor(dice)
		option := options[random.IntN(len(options))]
		if random.IntN(3) > 0 {
			option = slices.MaxFunc(options, func(a, b scoring.Option) int { return a.Points - b.Points })
		}
		card, _, _ = card.Play(scoring.Move{Dice: dice, Box: option.Box})
	}
	return card
}

func TestLateGamesAgreeWithAPlainSolver(t *testing.T) {
	const open = 3
	random := rand.New(rand.NewPCG(1, 2))
	var jokers, bonuses, chases int
	for _, empty := range everySetting(append(scoring.RuleSets(), oddRules...)...) {
		late := Adviser{solve(empty, len(empty.Rules().Boxes)-open, 2)}
		for n := range 12 {
			card, dice, plain := lateCard(random, empty, open), randomDice(random), plainSolver{}
			if n%2 == 0 {
				dice = scoring.Dice{dice[0], dice[0], dice[0], dice[0], dice[0]}
			}
			choices := late.Choices(card, dice)
			for i, option := range card.OptionsFor(dice) {
				next, _, _ := card.Play(scoring.Move{Dice: dice, Box: option.Box})
				if want := plain.finalTotal(next); math.Abs(choices[i].ExpectedTotal-want) > 0.001 {
					t.Errorf("%v in %s on %v: got %v, want %v", dice, option.Box, card, choices[i].ExpectedTotal, want)
				}
				if option.Joker {
					jokers++
				}
				bonuses += option.YahtzeeBonus
				stillOpen := sumsThatMatter(card.Rules(), int(positionOf(next).filled%64))[1:]
				if slices.Contains(stillOpen, next.Totals().Upper) {
					chases++
				}
			}
		}
	}
	if jokers == 0 || bonuses == 0 || chases == 0 {
		t.Errorf("the positions had %d Jokers, %d bonus points and %d open upper bonuses", jokers, bonuses, chases)
	}
}

func TestAReviewLeavesOutTurnsWithNoDice(t *testing.T) {
	game := scoring.NewGame(house(scoring.Definition{Lower: []scoring.LowerBox{{ID: "chance"}}}))
	game = must(game.Seated(scoring.DiceSeat(game.Rules, game.Joker)))
	for i, move := range []scoring.Move{
		{Box: "sixes", Points: 6, HasPoints: true},
		{Box: "ones", Scratch: true},
		{Box: "chance", Dice: scoring.Dice{6, 6, 6, 6, 4}},
	} {
		game = must(game.Play(scoring.Turn{ID: i + 1, Move: move}))
	}
	player := must(ReviewOf(t.Context(), game)).Players[0]
	verdicts, lost := player.Turns, player.PointsLost
	if want := []Verdict{{Turn: 3, Box: "chance", BestBox: "chance"}}; !slices.Equal(verdicts, want) || lost != 0 {
		t.Errorf("got %+v, which lost %v", verdicts, lost)
	}
}

func TestWhichRulesHaveAdvice(t *testing.T) {
	sixteenBoxes := dearest(9, 63).Definition()
	sixteenBoxes.Lower = append(sixteenBoxes.Lower, scoring.LowerBox{ID: "chance"})
	for _, rules := range append(scoring.RuleSets(), house(sixteenBoxes)) {
		if slices.Contains([]string{"yahtzee", "yatzy", "kniffel", "yacht"}, rules.ID) != Covers(rules) {
			t.Errorf("%s: got %v", rules.ID, Covers(rules))
		}
		if !Covers(rules) {
			_, err := For(t.Context(), rules, rules.Jokers[0])
			if problem.CodeOf(err) != problem.NoAdvice {
				t.Errorf("%s: got %v", rules.ID, err)
			}
		}
	}
}
