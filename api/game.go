package api

import (
	"cmp"
	"net/http"

	"dicepad/api/internal/web"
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

// serveCreateGame lets the body hold a whole game.
func serveCreateGame(c *call) error {
	c.body.Limit = web.WholeGameBytes
	return gameWrite{fromBody(createGame), created}.serve(c)
}

// @Summary     Start a game, or store a whole one that was kept offline
// @Description The body may be 512 KiB. A client_id that was sent before stores nothing, and gets 200 and that game.
// @Description But it is a conflict unless the players and rules match, and the turns are the first of that game or
// @Description of one of its revisions.
// @ID      createGame
// @Param   game body newGameRequest true "The players and the settings"
// @Success 200,201 {object} reply.Game
// @Header  200,201 {string} Location "The game's address"
// @Failure 404,409 {object} reply.Problem
// @Router  /api/v1/games [post]
func createGame(c *call, request newGameRequest) (_ *models.Receipt, err error) {
	texts := models.Texts{Name: request.Name, Note: request.Note, Tag: request.Tag}
	setup := models.NewGame{Texts: texts, Players: request.Players, Turns: make([]models.TurnEntry, len(request.Turns))}
	if setup.Rules, setup.Joker, err = c.rulesAndJoker(request.Rules, request.Joker); err != nil {
		return nil, err
	}
	order := cmp.Or(request.TurnOrder, string(scoring.SeatOrder))
	if err := cmp.Or(
		web.Field(&setup.Order, "/turn_order", &order, scoring.ParseTurnOrder),
		web.Field(&setup.PlayedOn, "/played_on", request.PlayedOn, domain.ParseDay),
		web.Field(&setup.StartedAt, "/started_at", request.StartedAt, web.ParseTime),
		web.Field(&setup.ClientID, "/client_id", request.ClientID, domain.ParseClientID),
	); err != nil {
		return nil, err
	}
	for i, turn := range request.Turns {
		if setup.Turns[i], err = turn.parse(); err != nil {
			return nil, domain.AtTurn(i, err)
		}
	}
	return c.data.StartGame(setup)
}

// @Summary Get a game, with every card
// @ID      getGame
// @Param   id path string true "The game's id"
// @Success 200 {object} reply.Game
// @Router  /api/v1/games/{id} [get]
func getGame(c *call) error {
	game, err := c.data.Game(c.ctx(), c.param("id"))
	if err != nil {
		return err
	}
	return c.replyGame(http.StatusOK, game)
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
// @Description While it is abandoned, nobody can score, join, leave or be removed.
// @ID      updateGame
// @Param   id path string true "The game's id"
// @Param   change body gameChangeRequest true "What to change"
// @Success 200 {object} reply.Game
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id} [patch]
func updateGame(c *call, request gameChangeRequest) (*models.Receipt, error) {
	change := models.GameChange{Name: request.Name, Note: request.Note, Tag: request.Tag, Abandoned: request.Abandoned}
	if err := cmp.Or(
		web.Field(&change.PlayedOn, "/played_on", request.PlayedOn, domain.ParseDay),
		web.Field(&change.Order, "/turn_order", request.TurnOrder, scoring.ParseTurnOrder),
	); err != nil {
		return nil, err
	}
	return c.data.UpdateGame(c.param("id"), change)
}

// @Summary     Delete a game
// @Description It is then 404, but is listed under status=deleted and can be restored.
// @ID      deleteGame
// @Param   id path string true "The game's id"
// @Success 204
// @Router  /api/v1/games/{id} [delete]
func deleteGame(c *call) (*models.Receipt, error) { return nil, c.data.DeleteGame(c.param("id")) }

// @Summary Bring a deleted game back
// @ID      restoreGame
// @Param   id path string true "The game's id"
// @Success 200 {object} reply.Game
// @Router  /api/v1/games/{id}/restore [post]
func restoreGame(c *call) (*models.Receipt, error) {
	if err := c.body.CheckEmpty(); err != nil {
		return nil, err
	}
	return c.data.RestoreGame(c.param("id"))
}
