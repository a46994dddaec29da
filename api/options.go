package api

import (
	"net/http"

	"dicepad/models"
	"dicepad/scoring"
	"dicepad/scoring/advice"
)

// earnedReply is the part that a turn and an option share.
type earnedReply struct {
	// What goes in the box.
	Points int `json:"points" example:"9"`
	// The roll is an extra Yahtzee, played as a Joker.
	Joker bool `json:"joker" example:"false"`
	// The upper bonus, if this very turn earns it.
	UpperBonus int `json:"upper_bonus" example:"0"`
	// The Yahtzee bonus, if this very turn earns one.
	YahtzeeBonus int `json:"yahtzee_bonus" example:"0"`
	// The card's total after this turn.
	Total int `json:"total" example:"9"`
}

func newEarnedReply(o scoring.Option) earnedReply {
	return earnedReply{o.Points, o.Joker, o.UpperBonus, o.YahtzeeBonus, o.Total}
}

// @Description A legal box for some dice.
type optionReply struct {
	Box string `json:"box" example:"threes"`
	earnedReply
	// With advice: the final total to expect from this box and best play after it.
	ExpectedTotal *float64 `json:"expected_total" extensions:"x-nullable" example:"247.8423"`
	// With advice: no other box has a higher expected total.
	Best *bool `json:"best" extensions:"x-nullable" example:"true"`
} // @name BoxOption

func newOptionReply(option scoring.Option) optionReply {
	return optionReply{Box: string(option.Box), earnedReply: newEarnedReply(option)}
}

type optionsReply struct {
	Dice []int `json:"dice" example:"3,3,5,3,1"`
	// The legal boxes, in card order.
	Options []optionReply `json:"options"`
} // @name Options

func newOptionsReply(card scoring.Card, dice scoring.Dice, advise bool) optionsReply {
	reply := optionsReply{Dice: dice[:], Options: each(card.Options(dice), newOptionReply)}
	if advise {
		choices := advice.Choices(card, dice)
		for i := range choices {
			reply.Options[i].ExpectedTotal, reply.Options[i].Best = &choices[i].ExpectedTotal, &choices[i].Best
		}
	}
	return reply
}

type playerOptionsReply struct {
	Player string `json:"player" example:"p_a8f4t2y7js1u"`
	optionsReply
} // @name PlayerOptions

// getOptions godoc
//
// @Summary     List the legal boxes for a roll, and what each would pay
// @Description Any player with an open box may ask, in turn or not.
// @ID      getOptions
// @Tags    turns
// @Param   id path string true "The game's id"
// @Param   dice query string true "Written as 3,3,5,3,1 or 3-3-5-3-1 or 33531"
// @Param   player query string false "An id or a name. The default is whoever is next"
// @Param   advice query bool false "Also say which box is best. The first time takes a few seconds"
// @Param   If-None-Match header string false "The ETag that you have"
// @Success 200 {object} playerOptionsReply
// @Success 304
// @Failure 401,403,404,409,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/games/{id}/options [get]
func getOptions(c *call) error {
	dice, err := scoring.ParseDice(c.query.Get("dice"))
	if err != nil {
		return err
	}
	advise, err := c.flag("advice")
	if err != nil {
		return err
	}
	game, seat, err := c.data.GameAndSeat(c.ctx(), c.param("id"), c.query.Get("player"))
	if err != nil {
		return err
	}
	if err := game.CheckPlaying(seat); err != nil {
		return err
	}
	reply := newOptionsReply(game.Seats[seat].Card, dice, advise)
	return c.replyAbout(game, playerOptionsReply{game.Seats[seat].Player, reply})
}

type optionsRequest struct {
	Dice []*int `json:"dice" validate:"min=5,max=5" example:"3,3,5,3,1"`
	// Today yahtzee (the default) or yatzy.
	Rules string `json:"rules,omitempty" example:"yahtzee"`
	// Today forced (the default), free or none.
	Joker string `json:"joker,omitempty" example:"forced"`
	// The card so far. A box that is left out or null is open.
	Boxes map[string]*int `json:"boxes,omitempty" example:"yahtzee:50"`
	// The Yahtzee bonus so far, in points.
	YahtzeeBonus int `json:"yahtzee_bonus,omitempty" example:"0"`
	// Also say which box is best.
	Advice bool `json:"advice,omitempty" example:"false"`
} // @name OptionsRequest

// computeOptions godoc
//
// @Summary     List the legal boxes for a roll on a card that you keep yourself
// @Description Nothing is stored. A full card gets player_done.
// @ID      computeOptions
// @Tags    rules
// @Param   roll body optionsRequest true "The dice and the card"
// @Success 200 {object} optionsReply
// @Failure 400,403,409,413,422,429,500 {object} problem
// @Router  /api/v1/options [post]
func computeOptions(c *call) error {
	var request optionsRequest
	if err := c.bind(&request); err != nil {
		return err
	}
	dice, err := parseDice(request.Dice)
	if err != nil {
		return err
	}
	rules, joker, err := parseRules(request.Rules, request.Joker)
	if err != nil {
		return err
	}
	card, err := models.CopyCard(scoring.NewCard(rules, joker), request.Boxes, request.YahtzeeBonus)
	if err != nil {
		return err
	}
	if card.Full() {
		return refuse(scoring.PlayerDone, "This card is full.")
	}
	return c.reply(http.StatusOK, newOptionsReply(card, dice, request.Advice))
}
