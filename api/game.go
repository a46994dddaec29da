package api

import (
	"cmp"

	"dicepad/api/internal/body"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
)

type newGameRequest struct {
	// Ids or names, in seat order. A name that is new makes a new player.
	Players []string `json:"players" validate:"min=1,max=100" example:"Ann,Bo"`
	Name    string   `json:"name,omitempty" example:"Boxing Day"`
	// The id of a rule set, built in or the household's own. The default is yahtzee.
	Rules string `json:"rules,omitempty" example:"yahtzee"`
	// One of the rule set's jokers. The default is its first.
	Joker string `json:"joker,omitempty" example:"forced"`
	// Under seats (the default) only the next player may score; under any, whoever has an open box.
	TurnOrder string `json:"turn_order,omitempty" enums:"seats,any" example:"seats"`
	// The default is today, in the household's time zone.
	PlayedOn *string `json:"played_on,omitempty" format:"date" example:"2026-12-25"`
} // @name NewGame

func (r newGameRequest) parse(c *call) (setup models.NewGame, err error) {
	setup = models.NewGame{Name: r.Name, Players: r.Players}
	if setup.Rules, setup.Joker, err = c.rulesAndJoker(r.Rules, r.Joker); err != nil {
		return setup, err
	}
	if setup.Order, err = scoring.ParseTurnOrder(cmp.Or(r.TurnOrder, string(scoring.SeatOrder))); err != nil {
		return setup, domain.InField("/turn_order", err)
	}
	setup.PlayedOn, err = body.Optional(r.PlayedOn, "/played_on", domain.ParseDay)
	return setup, err
}

// createGame godoc
//
// @Summary Start a game
// @ID      createGame
// @Tags    games
// @Param   game body newGameRequest true "The players and the settings"
// @Param   Idempotency-Key header string false "Makes a retry safe"
// @Success 201 {object} reply.Game
// @Header  201 {string} Location "The game's address"
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/games [post]
func createGame(c *call) (*models.Game, error) {
	var request newGameRequest
	if err := c.body.Bind(&request); err != nil {
		return nil, err
	}
	setup, err := request.parse(c)
	if err != nil {
		return nil, err
	}
	return c.data.CreateGame(setup)
}

// getGame godoc
//
// @Summary Get a game, with every card
// @ID      getGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Param   If-None-Match header string false "The ETag that you have"
// @Success 200 {object} reply.Game
// @Success 304
// @Failure 401,403,404,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/games/{id} [get]
func getGame(c *call) error {
	game, err := c.data.Game(c.ctx(), c.param("id"))
	if err != nil {
		return err
	}
	return c.replyAbout(game, reply.NewGame(game))
}

type gameChangeRequest struct {
	// An empty name clears it.
	Name      *string `json:"name,omitempty" example:"Boxing Day"`
	PlayedOn  *string `json:"played_on,omitempty" format:"date" example:"2026-12-26"`
	TurnOrder *string `json:"turn_order,omitempty" enums:"seats,any" example:"any"`
	// True to give the game up, false to resume it.
	Abandoned *bool `json:"abandoned,omitempty" example:"false"`
} // @name GameChange

// updateGame godoc
//
// @Summary Rename a game, change its day or turn order, or abandon or resume it
// @ID      updateGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Param   change body gameChangeRequest true "What to change"
// @Param   Idempotency-Key header string false "Makes a retry safe"
// @Param   If-Match header string false "The ETag that the game must have"
// @Success 200 {object} reply.Game
// @Failure 400,401,403,404,409,412,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/games/{id} [patch]
func updateGame(c *call) (*models.Game, error) {
	var request gameChangeRequest
	if err := c.body.Bind(&request); err != nil {
		return nil, err
	}
	day, err := body.Optional(request.PlayedOn, "/played_on", domain.ParseDay)
	if err != nil {
		return nil, err
	}
	order, err := body.Optional(request.TurnOrder, "/turn_order", scoring.ParseTurnOrder)
	if err != nil {
		return nil, err
	}
	change := models.GameChange{Name: request.Name, PlayedOn: day, Order: order, Abandoned: request.Abandoned}
	return c.data.UpdateGame(c.param("id"), change)
}

// deleteGame godoc
//
// @Summary     Delete a game
// @Description It is then 404, but is listed under status=deleted and can be restored.
// @ID      deleteGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Param   Idempotency-Key header string false "Makes a retry safe"
// @Param   If-Match header string false "The ETag that the game must have"
// @Success 204
// @Failure 400,401,403,404,412,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/games/{id} [delete]
func deleteGame(c *call) (*models.Game, error) { return c.data.DeleteGame(c.param("id")) }

// restoreGame godoc
//
// @Summary Bring a deleted game back
// @ID      restoreGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Param   Idempotency-Key header string false "Makes a retry safe"
// @Param   If-Match header string false "The ETag that the game must have"
// @Success 200 {object} reply.Game
// @Failure 400,401,403,404,412,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/games/{id}/restore [post]
func restoreGame(c *call) (*models.Game, error) {
	if err := c.body.CheckEmpty(); err != nil {
		return nil, err
	}
	return c.data.RestoreGame(c.param("id"))
}

// streamEvents godoc
//
// @Summary     Follow a game live
// @Description Server-sent events named game, with the whole game as data and its version as id: one at once,
// @Description then one after each change. A slow reader may miss versions, but always gets the newest.
// @Description The stream ends after a game whose status is deleted. A comment every 15 s keeps it open.
// @ID      streamEvents
// @Tags    games
// @Produce text/event-stream
// @Param   id path string true "The game's id"
// @Param   key query string false "The key, for a client that cannot set headers"
// @Success 200 {string} string "The stream"
// @Failure 401,403,404,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/games/{id}/events [get]
func (s *Server) streamEvents(c *call) error { return s.streams.ServeGame(c, c.caller, c.param("id")) }
