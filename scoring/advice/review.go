package advice

import (
	"context"
	"slices"

	"dicepad/scoring"
)

// Review is where the players of a game lost points.
type Review struct {
	// In seat order.
	Players []PlayerReview `json:"players"`
} // @name Review

// PlayerReview is one player's part of a Review.
type PlayerReview struct {
	ID   string `json:"id" example:"p_a8f4t2y7js1u"`
	Name string `json:"name" example:"Ann"`
	// The sum over the turns.
	PointsLost float64 `json:"points_lost" example:"7.4312"`
	// A past game has none.
	Turns []Verdict `json:"turns"`
} // @name PlayerReview

// Verdict is a turn beside the best use of its dice.
type Verdict struct {
	Turn int         `json:"turn" example:"1"`
	Box  scoring.Box `json:"box" swaggertype:"string" example:"four_of_a_kind"`
	// The box that was written, if none was better.
	BestBox scoring.Box `json:"best_box" swaggertype:"string" example:"sixes"`
	// The best option's expected_total, less that of what was written.
	PointsLost float64 `json:"points_lost" example:"7.4312"`
} // @name Verdict

// ReviewOf judges each turn that has dice, on the card as it then stood. A game with none waits for no table.
func ReviewOf(ctx context.Context, game scoring.Game) (review Review, err error) {
	var adviser Adviser
	hasDice := func(turn scoring.Turn) bool { return turn.Dice.Len() > 0 }
	if !Covers(game.Rules) || slices.ContainsFunc(game.Turns, hasDice) {
		if adviser, err = For(ctx, game.Rules, game.Joker); err != nil {
			return review, err
		}
	}
	for _, seat := range game.Seats {
		player, card := PlayerReview{ID: seat.Player, Name: seat.Name}, scoring.NewCard(game.Rules, game.Joker)
		for _, turn := range game.Turns {
			if turn.Player != seat.Player {
				continue
			}
			next, _, _ := card.Play(turn.Move) // a game holds only legal turns
			if hasDice(turn) {
				verdict := adviser.judge(turn, card, next)
				player.Turns = append(player.Turns, verdict)
				player.PointsLost = rounded(player.PointsLost + verdict.PointsLost)
			}
			card = next
		}
		review.Players = append(review.Players, player)
	}
	return review, nil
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
