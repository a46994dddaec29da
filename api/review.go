package api

import (
	"dicepad/scoring/advice"
)

type reviewReply struct {
	// In seat order.
	Players []playerReviewReply `json:"players"`
} // @name Review

type playerReviewReply struct {
	ID   string `json:"id" example:"p_a8f4t2y7js1u"`
	Name string `json:"name" example:"Ann"`
	// The sum over the turns.
	PointsLost float64 `json:"points_lost" example:"7.4312"`
	// A past game has none.
	Turns []verdictReply `json:"turns"`
} // @name PlayerReview

type verdictReply struct {
	Turn int    `json:"turn" example:"1"`
	Box  string `json:"box" example:"four_of_a_kind"`
	// The box that was written, if none was better.
	BestBox string `json:"best_box" example:"sixes"`
	// The best option's expected_total, less that of what was written.
	PointsLost float64 `json:"points_lost" example:"7.4312"`
} // @name Verdict

// getReview godoc
//
// @Summary     See where each player gave points away
// @Description Each turn so far is compared with the best box for its dice. Which dice were kept is not known, and not judged.
// @ID      getReview
// @Tags    turns
// @Param   id path string true "The game's id"
// @Param   If-None-Match header string false "The ETag that you have"
// @Success 200 {object} reviewReply
// @Success 304
// @Failure 401,403,404,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/games/{id}/review [get]
func getReview(c *call) error {
	game, err := c.data.Game(c.ctx(), c.param("id"))
	if err != nil {
		return err
	}
	var reply reviewReply
	for i, seat := range game.Seats {
		verdicts, lost := advice.Review(game.Game, i)
		reply.Players = append(reply.Players, playerReviewReply{seat.Player, seat.Name, lost, each(verdicts, newVerdictReply)})
	}
	return c.replyAbout(game, reply)
}

func newVerdictReply(v advice.Verdict) verdictReply {
	return verdictReply{v.Turn, string(v.Box), string(v.BestBox), v.PointsLost}
}
