package api

import (
	"cmp"

	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
)

// @Description Whatever is left out stays as in the game before.
type rematchRequest struct {
	// Ids or names, in seat order. The default is those who did not leave.
	Players []string `json:"players,omitempty" example:"Bo,Ann"`
	// One of the players, by id or by name. The seats turn round so that they are first.
	Starts string `json:"starts,omitempty" example:"Bo"`
	// Other rules also reset joker.
	Rules     string  `json:"rules,omitempty" example:"yahtzee"`
	Joker     string  `json:"joker,omitempty" example:"forced"`
	TurnOrder *string `json:"turn_order,omitempty" enums:"seats,any" example:"seats"`
	// The new game's own, as in POST /games.
	StartedAt *string `json:"started_at,omitempty" format:"date-time" example:"2026-12-25T19:45:00Z"`
	ClientID  *string `json:"client_id,omitempty" example:"phone-7/game-13"`
} // @name Rematch

func (c *call) bindRematch() (rematch models.Rematch, err error) {
	var request rematchRequest
	if err := c.body.BindIfGiven(&request); err != nil {
		return rematch, err
	}
	rematch = models.Rematch{Players: request.Players, Starts: request.Starts, Joker: request.Joker}
	if request.Rules != "" {
		rematch.Rules, err = c.rulesIn("/rules", request.Rules)
	}
	err = cmp.Or(err,
		web.Field(&rematch.StartedAt, "/started_at", request.StartedAt, web.ParseTime),
		web.Field(&rematch.ClientID, "/client_id", request.ClientID, domain.ParseClientID),
		web.Field(&rematch.Order, "/turn_order", request.TurnOrder, scoring.ParseTurnOrder),
	)
	return rematch, err
}

// @Summary     Play again
// @Description The new game becomes this one's next_game. If there is one already, and it is not deleted, the answer
// @Description is 200 and that game, whatever the body and If-Match, so that two phones get one game.
// @Description A play key that follows may ask once the game is finished, with no players. It may say who starts.
// @Description A rematch that is beyond its reach is 403.
// @Description A key that follows reaches past a deleted game. Asking again replaces a deleted rematch, and the key
// @Description then loses that one and those after it.
// @ID      rematchGame
// @Param   id path string true "The id of the game before"
// @Param   rematch body rematchRequest false "What is to differ"
// @Param   Idempotency-Key header string false "Makes a retry safe"
// @Param   If-Match header string false "The ETag that the game before must have"
// @Success 200,201 {object} reply.Game
// @Header  200,201 {string} Location "The new game's address"
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/rematch [post]
func rematchGame(c *call) (*models.Receipt, error) {
	rematch, unreadable := c.bindRematch()
	rematch.Unless = func(before *domain.Game) error {
		return cmp.Or(c.caller.CheckMayRematch(before, rematch.Players), unreadable)
	}
	rematch.UnlessNext = c.caller.CheckReachesRematch
	return c.data.Rematch(c.param("id"), rematch)
}
