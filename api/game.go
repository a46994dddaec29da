package api

import (
	"cmp"

	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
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
	// The default is the day of started_at, in the household's time zone, or that of an evening still going on.
	PlayedOn *string `json:"played_on,omitempty" format:"date" example:"2026-12-25"`
	// Up to 2,000 characters, which may be lines.
	Note string `json:"note,omitempty" example:"Bo's first Yahtzee"`
	// Like a name. It gathers a tournament or a holiday, whatever its case.
	Tag string `json:"tag,omitempty" example:"Easter cup"`
	// The default is now, and so is any later time. It is never after the first turn.
	StartedAt *string `json:"started_at,omitempty" format:"date-time" example:"2026-12-25T19:02:11Z"`
	// The app's own name for the game, of 1 to 64 characters. A game is stored only once under it.
	ClientID *string `json:"client_id,omitempty" example:"phone-7/game-12"`
	// Played in order. If one is refused, nothing is stored, and errors points at it.
	Turns []newTurnRequest `json:"turns,omitempty"`
} // @name NewGame

func (r newGameRequest) parse(c *call) (setup models.NewGame, err error) {
	setup = models.NewGame{Texts: models.Texts{Name: r.Name, Note: r.Note, Tag: r.Tag}, Players: r.Players}
	if setup.Rules, setup.Joker, err = c.rulesAndJoker(r.Rules, r.Joker); err != nil {
		return setup, err
	}
	if setup.Order, err = scoring.ParseTurnOrder(cmp.Or(r.TurnOrder, string(scoring.SeatOrder))); err != nil {
		return setup, problem.At("/turn_order", err)
	}
	if setup.PlayedOn, err = web.Optional(r.PlayedOn, "/played_on", domain.ParseDay); err != nil {
		return setup, err
	}
	if setup.StartedAt, err = web.Optional(r.StartedAt, "/started_at", web.ParseTime); err != nil {
		return setup, err
	}
	if setup.ClientID, err = web.Optional(r.ClientID, "/client_id", domain.ParseClientID); err != nil {
		return setup, err
	}
	setup.Turns = make([]models.TurnEntry, len(r.Turns))
	for i, turn := range r.Turns {
		if setup.Turns[i], err = turn.parse(); err != nil {
			return setup, domain.AtTurn(i, err)
		}
	}
	return setup, nil
}

// serveCreateGame lets the body hold a whole game.
func serveCreateGame(c *call) error {
	c.body.Limit = web.WholeGameBytes
	return gameWrite{createGame, created}.serve(c)
}

// @Summary     Start a game, or store a whole one that was kept offline
// @Description The body may be 512 KiB. A client_id that was sent before stores nothing, and gets 200 and that game.
// @Description But it is a conflict unless the players and rules match, and the turns are the first of that game or
// @Description of one of its revisions.
// @ID      createGame
// @Tags    games
// @Param   game body newGameRequest true "The players and the settings"
// @Success 200,201 {object} reply.Game
// @Header  200,201 {string} Location "The game's address"
// @Failure 404,409 {object} reply.Problem
// @Router  /api/v1/games [post]
func createGame(c *call) (*models.Receipt, error) {
	var request newGameRequest
	if err := c.body.Bind(&request); err != nil {
		return nil, err
	}
	setup, err := request.parse(c)
	if err != nil {
		return nil, err
	}
	return c.data.StartGame(setup)
}

// @Summary Get a game, with every card
// @ID      getGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Success 200 {object} reply.Game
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
	Name *string `json:"name,omitempty" example:"Boxing Day"`
	// An empty tag clears it.
	Tag *string `json:"tag,omitempty" example:"Easter cup"`
	// An empty note clears it.
	Note      *string `json:"note,omitempty" example:"Bo's first Yahtzee"`
	PlayedOn  *string `json:"played_on,omitempty" format:"date" example:"2026-12-26"`
	TurnOrder *string `json:"turn_order,omitempty" enums:"seats,any" example:"any"`
	// True to give the game up, false to resume it.
	Abandoned *bool `json:"abandoned,omitempty" example:"false"`
} // @name GameChange

// @Summary Rename a game, change its note, tag, day or turn order, or abandon or resume it
// @ID      updateGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Param   change body gameChangeRequest true "What to change"
// @Success 200 {object} reply.Game
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id} [patch]
func updateGame(c *call) (*models.Receipt, error) {
	var request gameChangeRequest
	if err := c.body.Bind(&request); err != nil {
		return nil, err
	}
	day, err := web.Optional(request.PlayedOn, "/played_on", domain.ParseDay)
	if err != nil {
		return nil, err
	}
	order, err := web.Optional(request.TurnOrder, "/turn_order", scoring.ParseTurnOrder)
	if err != nil {
		return nil, err
	}
	change := models.GameChange{
		Name: request.Name, Note: request.Note, Tag: request.Tag,
		PlayedOn: day, Order: order, Abandoned: request.Abandoned,
	}
	return c.data.UpdateGame(c.param("id"), change)
}

// @Summary     Delete a game
// @Description It is then 404, but is listed under status=deleted and can be restored.
// @ID      deleteGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Success 204
// @Router  /api/v1/games/{id} [delete]
func deleteGame(c *call) (*models.Receipt, error) { return nil, c.data.DeleteGame(c.param("id")) }

// @Summary Bring a deleted game back
// @ID      restoreGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Success 200 {object} reply.Game
// @Router  /api/v1/games/{id}/restore [post]
func restoreGame(c *call) (*models.Receipt, error) {
	if err := c.body.CheckEmpty(); err != nil {
		return nil, err
	}
	return c.data.RestoreGame(c.param("id"))
}
