package reply

import (
	"dicepad/scoring"
	"dicepad/scoring/advice"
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
	Turn int    `json:"turn" example:"1"`
	Box  string `json:"box" example:"four_of_a_kind"`
	// The box that was written, if none was better.
	BestBox string `json:"best_box" example:"sixes"`
	// The best option's expected_total, less that of what was written.
	PointsLost float64 `json:"points_lost" example:"7.4312"`
} // @name Verdict

func newVerdict(v advice.Verdict) Verdict {
	return Verdict{v.Turn, string(v.Box), string(v.BestBox), v.PointsLost}
}

// NewPlayerReview describes the verdicts on one seat's turns.
func NewPlayerReview(seat scoring.Seat, verdicts []advice.Verdict, pointsLost float64) PlayerReview {
	return PlayerReview{seat.Player, seat.Name, pointsLost, Each(verdicts, newVerdict)}
}
