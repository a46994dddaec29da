// Package advice says what a position is worth to a player who plays the rest
// of the card alone, and as well as possible. Its points and legal boxes come
// from package scoring. It is pure.
package advice

import (
	"context"
	"math"
	"slices"

	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// diceCount is the only number of dice that the solver knows.
const diceCount = 5

// maxBoxes bounds a table at 34 MB: 2^16 positions, 127 upper sums, 4 bytes.
const maxBoxes = 15

// Covers reports whether there is advice for a rule set: it has five dice, one column and at most 15 boxes.
func Covers(rules *scoring.Rules) bool {
	return rules.Dice == diceCount && len(rules.Columns) == 1 && len(rules.Boxes) <= maxBoxes
}

// Adviser gives advice under one rule set and Joker setting.
type Adviser struct{ table *table }

// For returns an Adviser. The first call for a definition takes seconds to work its table out, and
// others wait for it. If ctx ends while it is waiting, it gives up. It refuses rules that Covers does not.
func For(ctx context.Context, rules *scoring.Rules, joker scoring.Joker) (Adviser, error) {
	if !Covers(rules) {
		return Adviser{}, problem.NoAdvice.New("advice.none", rules.Name, maxBoxes)
	}
	table, err := solved().tableFor(ctx, scoring.NewCard(rules, joker))
	return Adviser{table}, err
}

// ForReview returns an Adviser that is only for reviewing the game. One with no dice is spared the wait.
func ForReview(ctx context.Context, game scoring.Game) (Adviser, error) {
	hasDice := func(turn scoring.Turn) bool { return turn.Dice.Len() > 0 }
	if Covers(game.Rules) && !slices.ContainsFunc(game.Turns, hasDice) {
		return Adviser{}, nil
	}
	return For(ctx, game.Rules, game.Joker)
}

// Choice is what an option is worth.
type Choice struct {
	// ExpectedTotal is the final total to expect after taking it.
	ExpectedTotal float64
	// Best is true if no other option is worth more.
	Best bool
}

// Choices values each of card.OptionsFor(roll), in that order.
func (a Adviser) Choices(card scoring.Card, roll scoring.Dice) []Choice {
	options := card.OptionsFor(roll)
	choices := make([]Choice, len(options))
	highest := 0.0
	for i, option := range options {
		next, _, _ := card.Play(scoring.Move{Dice: roll, Box: option.Box}) // an option is legal
		choices[i].ExpectedTotal = a.table.expectedTotal(next)
		highest = max(highest, choices[i].ExpectedTotal)
	}
	for i := range choices {
		choices[i].Best = choices[i].ExpectedTotal == highest
	}
	return choices
}

// Verdict compares a turn with the best use of its dice.
type Verdict struct {
	Turn       int
	Box        scoring.Box
	BestBox    scoring.Box
	PointsLost float64
}

// Review judges a seat's turns, each on the card as it then stood, and sums what they lost.
// It leaves out the turns that have no dice.
func (a Adviser) Review(game scoring.Game, seat int) (verdicts []Verdict, pointsLost float64) {
	card := scoring.NewCard(game.Rules, game.Joker)
	for _, turn := range game.Turns {
		if turn.Player != game.Seats[seat].Player {
			continue
		}
		next, _, _ := card.Play(turn.Move) // a game holds only legal turns
		if turn.Dice.Len() > 0 {
			verdict := a.judge(turn, card, next)
			verdicts = append(verdicts, verdict)
			pointsLost += verdict.PointsLost
		}
		card = next
	}
	return verdicts, rounded(pointsLost)
}

func (a Adviser) judge(turn scoring.Turn, before, after scoring.Card) Verdict {
	choices := a.Choices(before, turn.Dice)
	best := slices.IndexFunc(choices, func(c Choice) bool { return c.Best })
	verdict := Verdict{Turn: turn.ID, Box: turn.Box, BestBox: turn.Box}
	verdict.PointsLost = max(0, rounded(choices[best].ExpectedTotal-a.table.expectedTotal(after)))
	if verdict.PointsLost > 0 {
		verdict.BestBox = before.OptionsFor(turn.Dice)[best].Box
	}
	return verdict
}

// rounded keeps four decimals, which is as far as a table is accurate.
func rounded(points float64) float64 { return math.Round(points*1e4) / 1e4 }
