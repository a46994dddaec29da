package api

import (
	"net/http"

	"dicepad/models"
	"dicepad/scoring"
)

type newGameRequest struct {
	// Ids or names, in seat order. A name that is new makes a new player.
	Players []string `json:"players" validate:"min=1,max=100" example:"Ann,Bo"`
	Name    string   `json:"name,omitempty" example:"Boxing Day"`
	// Today yahtzee (the default) or yatzy.
	Rules string `json:"rules,omitempty" example:"yahtzee"`
	// Today forced (the default), free or none. Yatzy takes only none.
	Joker string `json:"joker,omitempty" example:"forced"`
	// Under seats (the default) only the next player may score; under any, whoever has an open box.
	TurnOrder string `json:"turn_order,omitempty" enums:"seats,any" example:"seats"`
	// The default is today, in the household's time zone.
	PlayedOn *string `json:"played_on,omitempty" format:"date" example:"2026-12-25"`
} // @name NewGame

func (r newGameRequest) parse() (setup models.NewGame, err error) {
	setup = models.NewGame{Name: r.Name, Players: r.Players}
	if setup.Rules, setup.Joker, err = parseRules(r.Rules, r.Joker); err != nil {
		return setup, err
	}
	if setup.Order, err = scoring.ParseTurnOrder(r.TurnOrder); err != nil {
		return setup, models.InField("/turn_order", err)
	}
	setup.PlayedOn, err = ifGiven(r.PlayedOn, "/played_on", models.ParseDay)
	return setup, err
}

// createGame godoc
//
// @Summary Start a game
// @ID      createGame
// @Tags    games
// @Param   game body newGameRequest true "The players and the settings"
// @Success 201 {object} gameReply
// @Header  201 {string} Location "The game's address"
// @Failure 400,413,422,500,503 {object} problem
// @Router  /api/v1/games [post]
func createGame(c *call) error {
	var request newGameRequest
	if err := c.bind(&request); err != nil {
		return err
	}
	setup, err := request.parse()
	if err != nil {
		return err
	}
	game, err := c.data.CreateGame(setup)
	if err != nil {
		return err
	}
	c.Response().Header().Set("Location", gamePath(game))
	return c.reply(http.StatusCreated, newGameReply(game))
}

// getGame godoc
//
// @Summary Get a game, with every card
// @ID      getGame
// @Tags    games
// @Param   id path string true "The game's id"
// @Success 200 {object} gameReply
// @Failure 404,422,500,503 {object} problem
// @Router  /api/v1/games/{id} [get]
func getGame(c *call) error {
	game, err := c.data.Game(c.ctx(), c.param("id"))
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, newGameReply(game))
}

func gamePath(game *models.Game) string { return v1 + "/games/" + game.ID }
