// Package advice says what a position is worth to a player who plays the rest
// of the card alone, and as well as possible. Its points and legal boxes come
// from package scoring. It is pure.
package advice

import (
	"context"
	"math"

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

// rounded keeps four decimals, which is as far as a table is accurate.
func rounded(points float64) float64 { return math.Round(points*1e4) / 1e4 }
