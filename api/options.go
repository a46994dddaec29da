package api

import (
	"cmp"

	"dicepad/api/internal/language"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/advice"
	"dicepad/scoring/problem"
)

// awaitSolver lets a household have one house rule set solved at a time, since it can always make another.
func (c *call) awaitSolver(rules *scoring.Rules) (leave func(), err error) {
	if !domain.IsRulesID(rules.ID) {
		return func() {}, nil
	}
	return c.awaitShare(models.Solving)
}

func (c *call) optionsFor(card scoring.Card, roll scoring.Dice, advise bool) (reply.Options, error) {
	var choices []advice.Choice
	if advise {
		leave, err := c.awaitSolver(card.Rules())
		if err != nil {
			return reply.Options{}, err
		}
		defer leave()
		adviser, err := advice.For(c.ctx(), card.Rules(), card.Joker())
		if err != nil {
			return reply.Options{}, err
		}
		choices = adviser.Choices(card, roll)
	}
	return reply.NewOptions(roll, card.OptionsFor(roll), choices), nil
}

// @Summary     List the legal boxes for a roll, and what each would pay
// @Description Any player with an open box may ask, in turn or not.
// @ID      getOptions
// @Param   id path string true "The game's id"
// @Param   dice query string true "Written as 3,3,5,3,1 or 3-3-5-3-1 or 33531"
// @Param   player query string false "An id or a name. The default is whoever is next"
// @Param   advice query bool false "Also say which box is best. The first time takes a few seconds"
// @Success 200 {object} reply.PlayerOptions
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/options [get]
func getOptions(c *call) error {
	advise, err := c.query.Flag("advice")
	if err != nil {
		return err
	}
	game, seat, err := c.data.GameAndSeat(c.ctx(), c.param("id"), c.query.Get("player"))
	if err != nil {
		return err
	}
	roll, err := game.Rules.ParseRoll(c.query.Get("dice"))
	if err != nil {
		return err
	}
	if err := game.CheckPlaying(seat); err != nil {
		return err
	}
	options, err := c.optionsFor(game.Seats[seat].Card, roll, advise)
	return c.replyAbout(game, err, reply.PlayerOptions{Player: game.Seats[seat].Player, Options: options})
}

type optionsRequest struct {
	Dice []*int `json:"dice" validate:"min=5,max=6" example:"3,3,5,3,1"`
	// The id of a rule set, built in or the household's own. The default is yahtzee.
	Rules string `json:"rules,omitempty" example:"yahtzee"`
	// One of the rule set's jokers. The default is its first.
	Joker string `json:"joker,omitempty" example:"forced"`
	// The card so far. A box that is left out or null is open.
	Boxes map[string]*int `json:"boxes,omitempty" example:"yahtzee:50"`
	// The Yahtzee bonus so far, in points.
	YahtzeeBonus int `json:"yahtzee_bonus,omitempty" example:"0"`
	// Also say which box is best.
	Advice bool `json:"advice,omitempty" example:"false"`
} // @name OptionsRequest

// @Summary     List the legal boxes for a roll on a card that you keep yourself
// @Description Nothing is stored. A full card gets player_done. A house rule set needs a key of its household.
// @ID      computeOptions
// @Param   roll body optionsRequest true "The dice and the card"
// @Success 200 {object} reply.Options
// @Failure 401,409 {object} reply.Problem
// @Router  /api/v1/options [post]
func computeOptions(c *call, request optionsRequest) error {
	rules, joker, err := c.rulesAndJoker(request.Rules, request.Joker)
	if err != nil {
		return err
	}
	dice, nullDie := parseDice(request.Dice)
	roll, err := rules.NewRoll(dice)
	if err := cmp.Or(nullDie, problem.At("/dice", err)); err != nil {
		return err
	}
	card, err := domain.CopyCard(scoring.NewCard(rules, joker), request.Boxes, request.YahtzeeBonus, language.ParseBox)
	if err != nil {
		return err
	}
	if card.Full() {
		return problem.PlayerDone.New("options.card_full")
	}
	options, err := c.optionsFor(card, roll, request.Advice)
	return c.replyUnless(err, options)
}

// @Summary     See where each player gave points away
// @Description Each turn that has dice is compared with the best box for them.
// @Description Which dice were kept is not known, and not judged.
// @ID      getReview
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
	return c.replyAbout(game, err, review)
}
