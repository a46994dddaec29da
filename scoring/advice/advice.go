// Package advice says what a position is worth to a player who plays the rest
// of the card alone, and as well as possible. Its points and legal boxes come
// from package scoring. It is pure.
package advice

import (
	"math"
	"slices"

	"dicepad/scoring"
)

// Choice is what an option is worth.
type Choice struct {
	// ExpectedTotal is the final total to expect after taking it.
	ExpectedTotal float64
	// Best is true if no other option is worth more.
	Best bool
}

// Choices values each of card.Options(dice), in that order. The first call for
// a rule set and Joker setting works its table out, and other calls wait for it.
func Choices(card scoring.Card, dice scoring.Dice) []Choice {
	return solved.tableFor(card).choices(card, dice)
}

func (t *table) choices(card scoring.Card, dice scoring.Dice) []Choice {
	options := card.Options(dice)
	choices := make([]Choice, len(options))
	highest := 0.0
	for i, option := range options {
		next, _, _ := card.Play(scoring.Move{Dice: dice, Box: option.Box}) // an option is legal
		choices[i].ExpectedTotal = t.expectedTotal(next)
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
func Review(game scoring.Game, seat int) (verdicts []Verdict, pointsLost float64) {
	card := scoring.NewCard(game.Rules, game.Joker)
	for _, turn := range game.Turns {
		if turn.Player != game.Seats[seat].Player {
			continue
		}
		t := solved.tableFor(card)
		choices := t.choices(card, turn.Dice)
		best := slices.IndexFunc(choices, func(c Choice) bool { return c.Best })
		verdict := Verdict{Turn: turn.ID, Box: turn.Box, BestBox: card.Options(turn.Dice)[best].Box}
		card, _, _ = card.Play(turn.Move) // a game holds only legal turns
		if verdict.PointsLost = rounded(choices[best].ExpectedTotal - t.expectedTotal(card)); verdict.PointsLost == 0 {
			verdict.BestBox = turn.Box
		}
		verdicts, pointsLost = append(verdicts, verdict), pointsLost+verdict.PointsLost
	}
	return verdicts, rounded(pointsLost)
}

// rounded keeps four decimals, which is as far as a table is accurate.
func rounded(points float64) float64 { return math.Round(points*1e4) / 1e4 }
