package api

import "dicepad/scoring/advice"

// @Summary     See where each player gave points away
// @Description Each turn that has dice is compared with the best box for them.
// @Description Which dice were kept is not known, and not judged.
// @ID      getReview
// @Tags    turns
// @Param   id path string true "The game's id"
// @Success 200 {object} advice.Review
// @Router  /api/v1/games/{id}/review [get]
func getReview(c *call) error {
	game, err := c.data.Game(c.ctx(), c.param("id"))
	if err != nil {
		return err
	}
	leave, err := c.awaitSolver(game.Rules)
	if err != nil {
		return err
	}
	defer leave()
	review, err := advice.ReviewOf(c.ctx(), game.Table)
	if err != nil {
		return err
	}
	return c.replyAbout(game, review)
}
