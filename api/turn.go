package api

import (
	"fmt"
	"slices"
	"strconv"

	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

type newTurnRequest struct {
	// An id or a name. It may be left out in a game of one.
	Player string `json:"player,omitempty" example:"Ann"`
	// As many as the rule set has. They may be left out if there are points, or a scratch.
	Dice []*int `json:"dice,omitempty" example:"3,3,5,3,1"`
	// In place of dice: one of the box's values. Beside dice or a scratch, it must be what they give.
	Points *int `json:"points,omitempty" example:"9"`
	// An id from GET /rules, or the name as people write it: Full House, 3 of a kind, aces.
	Box string `json:"box" example:"threes"`
	// Write 0 in the box, whatever the dice would pay.
	Scratch bool `json:"scratch,omitempty" example:"false"`
	// The player's count of filled boxes plus one. Send it, and a turn that was entered twice is scored once.
	Round *int `json:"round,omitempty" minimum:"1" example:"1"`
	// When it was played. The default is now, and so is any later time.
	At *string `json:"at,omitempty" format:"date-time" example:"2026-12-25T19:03:40Z"`
} // @name NewTurn

func (r newTurnRequest) parse() (turn models.TurnEntry, err error) {
	turn = models.TurnEntry{Player: r.Player, Box: r.Box, Points: r.Points, Scratch: r.Scratch}
	if r.Round != nil {
		turn.Round = *r.Round
		if turn.Round < 1 {
			return turn, problem.Invalid.New("turn.round", turn.Round).At("/round")
		}
	}
	if err := web.Field(&turn.At, "/at", r.At, web.ParseTime); err != nil {
		return turn, err
	}
	turn.Dice, err = parseDice(r.Dice)
	return turn, err
}

// @Summary     Score a turn
// @Description The reply comes once the turn is on disk. An illegal turn gets the first of these codes that applies:
// @Description game_over, player_done, round_mismatch, not_your_turn, box_filled, box_out_of_order, joker_box_required.
// @ID      playTurn
// @Param   id path string true "The game's id"
// @Param   turn body newTurnRequest true "The box, and the dice or the points"
// @Success 201 {object} reply.Game
// @Header  201 {string} Location "The turn's address"
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/turns [post]
func playTurn(c *call, request newTurnRequest) (*models.Receipt, error) {
	turn, err := request.parse()
	if err != nil {
		return nil, err
	}
	return c.data.EnterTurn(c.param("id"), turn)
}

// @Summary List a game's turns, oldest first
// @ID      listTurns
// @Param   id path string true "The game's id"
// @Success 200 {object} reply.List[reply.Turn]
// @Router  /api/v1/games/{id}/turns [get]
func listTurns(c *call) error {
	game, err := c.data.Game(c.ctx(), c.param("id"))
	if err != nil {
		return err
	}
	byID := func(turn scoring.Turn) (int, string) { return turn.ID, "" }
	turns, err := web.CutPage(c.query, "turns", game.Turns, byID, reply.NewTurn)
	return c.replyAbout(game, err, turns)
}

// @Summary Get a turn
// @ID      getTurn
// @Param   id path string true "The game's id"
// @Param   turn path int true "The turn's id"
// @Success 200 {object} reply.Turn
// @Router  /api/v1/games/{id}/turns/{turn} [get]
func getTurn(c *call) error {
	id, err := c.turnID()
	if err != nil {
		return err
	}
	game, err := c.data.Game(c.ctx(), c.param("id"))
	if err != nil {
		return err
	}
	place, err := game.Turn(id)
	if err != nil {
		return err
	}
	return c.replyAbout(game, nil, reply.NewTurn(game.Turns[place]))
}

type correctionRequest struct {
	// They replace the turn's dice or its points.
	Dice []*int `json:"dice,omitempty" example:"3,3,5,3,3"`
	// They replace the turn's dice, and take back a scratch.
	Points  *int    `json:"points,omitempty" example:"17"`
	Box     *string `json:"box,omitempty" example:"four_of_a_kind"`
	Scratch *bool   `json:"scratch,omitempty" example:"false"`
	// With box: the same player's turn that holds that box gets this turn's.
	Swap bool `json:"swap,omitempty" example:"false"`
} // @name Correction

// @Summary     Correct any turn
// @Description A field that is left out stays as it is. The turn is judged at its own place, like a new one, and the
// @Description card is worked out again. If a later turn would become illegal, correction_conflict names it.
// @Description A scratch stays one until points or scratch: false is sent. In a swap, dice or points stay with their
// @Description turn.
// @ID      correctTurn
// @Param   id path string true "The game's id"
// @Param   turn path int true "The turn's id"
// @Param   correction body correctionRequest true "What to change"
// @Success 200 {object} reply.Game
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/turns/{turn} [patch]
func correctTurn(c *call) (*models.Receipt, error) {
	id, err := c.turnID()
	if err != nil {
		return nil, err
	}
	var request correctionRequest
	if err := c.body.Bind(&request); err != nil {
		return nil, err
	}
	dice, err := parseDice(request.Dice)
	if err != nil {
		return nil, err
	}
	return c.data.ChangeTurn(c.param("id"), id, models.TurnChange{
		Dice: dice, Points: request.Points, Scratch: request.Scratch, Box: request.Box, Swap: request.Swap,
	})
}

// @Summary     Undo a player's latest turn, or erase an earlier one
// @Description If the player has a later turn, correction_conflict names it. With earlier, the box is open again and
// @Description later turns move up a round, and correction_conflict names one only if it would become illegal.
// @ID      undoTurn
// @Param   id path string true "The game's id"
// @Param   turn path int true "The turn's id"
// @Param   earlier query bool false "Erase it even if the player has later turns"
// @Success 200 {object} reply.Game
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/turns/{turn} [delete]
func undoTurn(c *call) (*models.Receipt, error) {
	id, err := c.turnID()
	if err != nil {
		return nil, err
	}
	earlier, err := c.query.Flag("earlier")
	if err != nil {
		return nil, err
	}
	return c.data.UndoTurn(c.param("id"), id, earlier)
}

func (c *call) turnID() (int, error) {
	id, err := strconv.Atoi(c.param("turn"))
	if err != nil {
		return 0, problem.NotFound.New("turn.not_an_id", c.param("turn"))
	}
	return id, nil
}

// parseDice reads a list of pointers, since a null among plain numbers would arrive as 0.
func parseDice(field []*int) ([]int, error) {
	if field == nil {
		return nil, nil
	}
	if i := slices.Index(field, nil); i >= 0 {
		return nil, problem.InvalidDice.New("turn.null_die").At(fmt.Sprint("/dice/", i))
	}
	return reply.Each(field, func(value *int) int { return *value }), nil
}
