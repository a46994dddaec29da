package api

import (
	"fmt"

	"dicepad/api/internal/language"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

type pastGameRequest struct {
	Players []pastSeatRequest `json:"players" validate:"min=1,max=100"`
	// Leave it out if the day is not known.
	PlayedOn *string `json:"played_on,omitempty" format:"date" example:"2019-03-02"`
	Name     string  `json:"name,omitempty" example:"At the cabin"`
	Note     string  `json:"note,omitempty" example:"From the lid of the box"`
	Tag      string  `json:"tag,omitempty" example:"Easter cup"`
	// The id of a rule set, built in or the household's own. The default is yahtzee.
	Rules string `json:"rules,omitempty" example:"yahtzee"`
} // @name PastGame

// @Description A player's result: the total, or else every box.
type pastSeatRequest struct {
	// An id or a name. A name that is new makes a new player.
	Player string          `json:"player" example:"Ann"`
	Total  *int            `json:"total,omitempty" example:"277"`
	Boxes  map[string]*int `json:"boxes,omitempty" example:"ones:3"`
	// With boxes: the Yahtzee bonus, in points, multiplied as its columns are.
	YahtzeeBonus int `json:"yahtzee_bonus,omitempty" example:"0"`
} // @name PastSeat

func (c *call) pastGame(request pastGameRequest) (past models.PastGame, err error) {
	past.Texts = models.Texts{Name: request.Name, Note: request.Note, Tag: request.Tag}
	if past.Rules, err = c.rulesIn("/rules", request.Rules); err != nil {
		return past, err
	}
	for i, player := range request.Players {
		seat, err := player.parse(past.Rules)
		if err != nil {
			return past, problem.At(fmt.Sprint("/players/", i), err)
		}
		seat.Name = player.Player
		past.Seats = append(past.Seats, seat)
	}
	err = web.Field(&past.PlayedOn, "/played_on", request.PlayedOn, domain.ParseDay)
	return past, err
}

func (r pastSeatRequest) parse(rules *scoring.Rules) (scoring.Seat, error) {
	written := domain.WrittenSeat{Entry: scoring.FromBoxes, Boxes: r.fill}
	if r.Boxes == nil {
		if r.Total == nil || r.YahtzeeBonus != 0 {
			return scoring.Seat{}, problem.Invalid.New("past_game.total_or_boxes")
		}
		written = domain.WrittenSeat{Entry: scoring.FromTotal, Total: *r.Total}
	}
	seat, err := written.Seat(rules, rules.Jokers[0])
	if err == nil && r.Total != nil && *r.Total != seat.Total() {
		return seat, problem.Invalid.New("past_game.wrong_total", seat.Total(), *r.Total).At("/total")
	}
	return seat, err
}

func (r pastSeatRequest) fill(empty scoring.Card) (scoring.Card, error) {
	return domain.CopyCard(empty, r.Boxes, r.YahtzeeBonus, language.ParseBox)
}

// @Summary Enter a game that was scored elsewhere
// @Description With several columns, the one yahtzee_bonus cannot be split. Unless it is 0, each column's
// @Description yahtzee_bonus and total are null, and yahtzees counts the boxes alone.
// @ID      createPastGame
// @Param   game body pastGameRequest true "The results"
// @Success 201 {object} reply.Game
// @Header  201 {string} Location "The game's address"
// @Failure 404,409 {object} reply.Problem
// @Router  /api/v1/past-games [post]
func createPastGame(c *call, request pastGameRequest) (*models.Receipt, error) {
	past, err := c.pastGame(request)
	if err != nil {
		return nil, err
	}
	return c.data.CreatePastGame(past)
}

// @Summary Replace all that was entered for a past game
// @ID      replacePastGame
// @Param   id path string true "The game's id"
// @Param   game body pastGameRequest true "The results"
// @Success 200 {object} reply.Game
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/past-games/{id} [put]
func replacePastGame(c *call, request pastGameRequest) (*models.Receipt, error) {
	past, err := c.pastGame(request)
	if err != nil {
		return nil, err
	}
	return c.data.ReplacePastGame(c.param("id"), past)
}
