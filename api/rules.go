package api

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/language"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// rules finds a rule set that the caller may use.
func (c *call) rules(id string) (*scoring.Rules, error) {
	set, err := c.caller.RuleSet(c.ctx(), id)
	return set.Rules, err
}

// rulesIn is rules for a field of a body.
func (c *call) rulesIn(pointer, id string) (*scoring.Rules, error) {
	rules, err := c.rules(id)
	if problem.CodeOf(err) == problem.Unauthorized {
		return nil, err
	}
	return rules, problem.At(pointer, err)
}

// rulesAndJoker reads those two fields of a body.
func (c *call) rulesAndJoker(rulesField, jokerField string) (*scoring.Rules, scoring.Joker, error) {
	rules, err := c.rulesIn("/rules", rulesField)
	if err != nil {
		return nil, "", err
	}
	joker, err := rules.ParseJoker(jokerField)
	return rules, joker, problem.At("/joker", err)
}

// @Summary List the rule sets and their boxes
// @ID      listRules
// @Param   house query bool false "Also list the household's own, after the built-in ones. This needs a key"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 200 {object} reply.List[reply.Rules]
// @Failure 401 {object} reply.Problem
// @Router  /api/v1/rules [get]
func listRules(c *call) error {
	withHouse, err := c.query.Flag("house")
	var sets []domain.RuleSet
	for _, rules := range scoring.RuleSets() {
		sets = append(sets, domain.RuleSet{Rules: rules})
	}
	if withHouse {
		var house []domain.RuleSet
		house, err = c.caller.HouseRules(c.ctx())
		sets = append(sets, house...)
	}
	byAge := func(set domain.RuleSet) (int, string) {
		if builtIn := scoring.RuleSets(); set.Seq == 0 {
			return slices.Index(builtIn, set.Rules) - len(builtIn), ""
		}
		return set.Seq, ""
	}
	describe := func(set domain.RuleSet) reply.Rules { return reply.NewRules(set, language.For(c)) }
	return replyPage(c, err, "rule-sets", sets, byAge, describe)
}

// @Summary     Get a rule set
// @Description A built-in one needs no key. A house rule set needs one of its household.
// @Description A key that is tied to a game reaches only that game's.
// @ID      getRules
// @Param   id path string true "The rule set's id"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 200 {object} reply.Rules
// @Failure 401,403 {object} reply.Problem
// @Router  /api/v1/rules/{id} [get]
func getRules(c *call) error {
	set, err := c.caller.RuleSet(c.ctx(), c.param("id"))
	if problem.CodeOf(err) == problem.Invalid {
		return problem.NotFound.With(problem.MessageOf(err))
	}
	return c.replyRules(set, err)
}

func (c *call) replyRules(set domain.RuleSet, err error) error {
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, reply.NewRules(set, language.For(c)))
}

// @Summary     Make a house rule set
// @Description Whatever is left out comes from the base. A household has at most 100.
// @ID      createRules
// @Param   rules body newRulesRequest true "The name, and what differs from the base"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 201 {object} reply.Rules
// @Header  201 {string} Location "The rule set's address"
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/rules [post]
func createRules(c *call, request newRulesRequest) (err error) {
	if request.Base, err = c.rulesIn("/base", request.BaseID); err != nil {
		return err
	}
	set, err := c.data.CreateRules(request.Definition)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, v1+"/rules/"+set.ID)
	return c.reply(http.StatusCreated, reply.NewRules(set, language.For(c)))
}

type newRulesRequest struct {
	scoring.Definition
	// The id of the rule set that gives whatever is left out. The default is yahtzee.
	BaseID string `json:"base,omitempty" example:"yahtzee"`
} // @name NewRules

type rulesChangeRequest struct {
	Name *string `json:"name,omitempty" example:"Grandma's rules"`
	// Tells a pad not to offer it. Nothing else changes.
	Archived *bool `json:"archived,omitempty" example:"true"`
} // @name RulesChange

// @Summary     Rename or archive a house rule set
// @Description What it pays never changes, so old games keep their scores.
// @ID      updateRules
// @Param   id path string true "The rule set's id"
// @Param   change body rulesChangeRequest true "What to change"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 200 {object} reply.Rules
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/rules/{id} [patch]
func updateRules(c *call, request rulesChangeRequest) error {
	return c.replyRules(c.data.UpdateRules(c.param("id"), models.RulesChange(request)))
}

// @Summary Delete a house rule set that no game uses
// @ID      deleteRules
// @Param   id path string true "The rule set's id"
// @Success 204
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/rules/{id} [delete]
func deleteRules(c *call) error { return c.replyNothing(c.data.DeleteRules(c.param("id"))) }
