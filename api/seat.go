package api

import "dicepad/models"

type joinRequest struct {
	// An id or a name. A name that is new makes a new player.
	Player string `json:"player" example:"Cy"`
} // @name Join

// @Summary     Seat a latecomer
// @Description The player takes the last seat, and is next until they have caught up.
// @ID      joinGame
// @Param   id path string true "The game's id"
// @Param   player body joinRequest true "Who joins"
// @Success 201 {object} reply.Game
// @Header  201 {string} Location "The game's address"
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/players [post]
func joinGame(c *call, request joinRequest) (*models.Receipt, error) {
	return c.data.Join(c.param("id"), request.Player)
}

type seatChangeRequest struct {
	// True to leave, false to come back.
	Left *bool `json:"left,omitempty" example:"true"`
	// The seat to move to, from 1. The others close up.
	Seat *int `json:"seat,omitempty" minimum:"1" example:"1"`
	// An id or a name: the seat goes to this player, with its card. A key that is tied to a game cannot send it.
	Player *string `json:"player,omitempty" example:"Cy"`
} // @name SeatChange

// @Summary Leave a game, come back, change seats, or hand a seat over
// @Description Whoever left keeps the card, but has no rank. The last player cannot leave, nor one with a full card. A
// @Description seat goes only to someone who has none in the game.
// @ID      changeSeat
// @Param   id path string true "The game's id"
// @Param   player path string true "An id or a name"
// @Param   change body seatChangeRequest true "What to change"
// @Success 200 {object} reply.Game
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/players/{player} [patch]
func changeSeat(c *call, request seatChangeRequest) (*models.Receipt, error) {
	return c.data.ChangeSeat(c.param("id"), c.param("player"), models.SeatChange(request))
}

// @Summary Remove a player who has no turns
// @ID      removeSeat
// @Param   id path string true "The game's id"
// @Param   player path string true "An id or a name"
// @Success 200 {object} reply.Game
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/players/{player} [delete]
func removeSeat(c *call) (*models.Receipt, error) {
	return c.data.RemoveSeat(c.param("id"), c.param("player"))
}
