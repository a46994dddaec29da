package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/language"
	"dicepad/api/internal/page"
	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
)

// rules finds a rule set that the caller may use.
func (c *call) rules(id string) (*scoring.Rules, error) {
	set, err := c.caller.RuleSet(c.ctx(), id)
	return set.Rules, err
}

// rulesIn is rules for a field of a body.
func (c *call) rulesIn(pointer, id string) (*scoring.Rules, error) {
	rules, err := c.rules(id)
	if domain.HasCode(err, domain.Unauthorized) {
		return nil, err
	}
	return rules, domain.InField(pointer, err)
}

// rulesAndJoker reads those two fields of a body.
func (c *call) rulesAndJoker(rulesField, jokerField string) (*scoring.Rules, scoring.Joker, error) {
	rules, err := c.rulesIn("/rules", rulesField)
	if err != nil {
		return nil, "", err
	}
	joker, err := rules.ParseJoker(jokerField)
	return rules, joker, domain.InField("/joker", err)
}

// listRules godoc
//
// @Summary List the rule sets and their boxes
// @ID      listRules
// @Tags    rules
// @Param   house query bool false "Also list the household's own, after the built-in ones. This needs a key"
// @Param   limit query int false "The size of a page" minimum(1) maximum(200) default(50)
// @Param   cursor query string false "The next_cursor of the page before"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 200 {object} reply.RulesList
// @Failure 401,422,429,500,503 {object} problem.Problem
// @Router  /api/v1/rules [get]
func listRules(c *call) error {
	withHouse, err := c.query.Flag("house")
	if err != nil {
		return err
	}
	var sets []domain.RuleSet
	for _, rules := range scoring.RuleSets() {
		sets = append(sets, domain.RuleSet{Rules: rules})
	}
	if withHouse {
		house, err := c.caller.HouseRules(c.ctx())
		if err != nil {
			return err
		}
		sets = append(sets, house...)
	}
	list, err := page.Cut(c.query, "rules", sets, page.ByPlace, c.describeRules)
	return c.replyUnless(err, reply.RulesList(list))
}

// getRules godoc
//
// @Summary     Get a rule set
// @Description A built-in one needs no key. A house rule set needs one of its household.
// @ID      getRules
// @Tags    rules
// @Param   id path string true "The rule set's id"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 200 {object} reply.Rules
// @Failure 401,403,404,422,429,500,503 {object} problem.Problem
// @Router  /api/v1/rules/{id} [get]
func getRules(c *call) error {
	set, err := c.caller.RuleSet(c.ctx(), c.param("id"))
	if domain.CodeOf(err) == scoring.Invalid {
		return domain.Refuse(scoring.NotFound, domain.MessageOf(err))
	}
	return c.replyRules(set, err)
}

func (c *call) replyRules(set domain.RuleSet, err error) error {
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, c.describeRules(set))
}

func (c *call) describeRules(set domain.RuleSet) reply.Rules {
	return reply.NewRules(set, language.For(c))
}

// createRules godoc
//
// @Summary     Make a house rule set
// @Description Whatever is left out comes from the base. A household has at most 100.
// @ID      createRules
// @Tags    rules
// @Param   rules body newRulesRequest true "The name, and what differs from the base"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 201 {object} reply.Rules
// @Header  201 {string} Location "The rule set's address"
// @Failure 400,401,403,409,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/rules [post]
func createRules(c *call) error {
	var request newRulesRequest
	if err := c.body.Bind(&request); err != nil {
		return err
	}
	base, err := c.rulesIn("/base", request.Base)
	if err != nil {
		return err
	}
	set, err := c.data.CreateRules(request.definition(base))
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, v1+"/rules/"+set.ID)
	return c.reply(http.StatusCreated, c.describeRules(set))
}

type newRulesRequest struct {
	Name string `json:"name" example:"Ours"`
	// The id of the rule set that gives whatever is left out. The default is yahtzee.
	Base string `json:"base,omitempty" example:"yahtzee"`
	Dice *int   `json:"dice,omitempty" minimum:"5" maximum:"6" example:"5"`
	// A multiplier, 1 to 10, for each of 1 to 6 columns.
	Columns []int `json:"columns,omitempty" example:"1"`
	// Today any, or top_down: only the first open box of a column is legal.
	Order          string `json:"order,omitempty" example:"any"`
	UpperThreshold *int   `json:"upper_threshold,omitempty" minimum:"0" maximum:"126" example:"63"`
	// 0 means no bonus.
	UpperBonus   *int `json:"upper_bonus,omitempty" minimum:"0" maximum:"1000" example:"50"`
	YahtzeeBonus *int `json:"yahtzee_bonus,omitempty" minimum:"0" maximum:"1000" example:"100"`
	// The first is the default. Any but none needs five dice, the order any, and a box for five alike.
	Jokers []scoring.Joker `json:"jokers,omitempty" swaggertype:"array,string" example:"forced,none"`
	// The lower boxes of one column, in card order, at most 18. The six upper boxes are always there.
	Lower []lowerBoxRequest `json:"lower,omitempty"`
} // @name NewRules

// @Description Whatever is left out comes from the base's box of that id. A new box needs label and pays.
type lowerBoxRequest struct {
	ID    string        `json:"id" example:"full_house"`
	Label string        `json:"label,omitempty" example:"Full house"`
	Needs *needsRequest `json:"needs,omitempty"`
	// Today fixed, all_dice or matching_dice. A box that names it inherits neither points nor joker_points.
	Pays string `json:"pays,omitempty" example:"fixed"`
	// Only with fixed.
	Points *int `json:"points,omitempty" minimum:"1" maximum:"1000" example:"30"`
	// What it pays where forced or free gives Joker values. If inherited, it follows a change of points.
	JokerPoints *int `json:"joker_points,omitempty" minimum:"0" maximum:"1000" example:"30"`
} // @name NewLowerBox

// @Description Groups, a run, or neither, which any roll meets. It replaces the base's whole.
type needsRequest struct {
	// The sizes of sets of alike dice, each of its own face.
	Groups []int `json:"groups,omitempty" example:"3,2"`
	// Lets groups share a face.
	SameFace bool `json:"same_face,omitempty" example:"false"`
	// That many consecutive faces.
	Run *int `json:"run,omitempty"`
	// The face that the run must start at.
	RunFrom *int `json:"run_from,omitempty"`
} // @name NewNeeds

func (r newRulesRequest) definition(base *scoring.Rules) scoring.Definition {
	d := scoring.Definition{
		Name:           r.Name,
		Base:           base,
		Dice:           r.Dice,
		Columns:        r.Columns,
		Order:          scoring.BoxOrder(r.Order),
		UpperThreshold: r.UpperThreshold,
		UpperBonus:     r.UpperBonus,
		YahtzeeBonus:   r.YahtzeeBonus,
		Jokers:         r.Jokers,
	}
	if r.Lower != nil {
		d.Lower = reply.Each(r.Lower, lowerBoxRequest.box)
	}
	return d
}

func (r lowerBoxRequest) box() scoring.LowerBox {
	return scoring.LowerBox{
		ID: scoring.Box(r.ID), Label: r.Label, Needs: (*scoring.Needs)(r.Needs),
		Pays: scoring.Pays(r.Pays), Points: r.Points, JokerPoints: r.JokerPoints,
	}
}

type rulesChangeRequest struct {
	Name *string `json:"name,omitempty" example:"Grandma's rules"`
	// Tells a pad not to offer it. Nothing else changes.
	Archived *bool `json:"archived,omitempty" example:"true"`
} // @name RulesChange

// updateRules godoc
//
// @Summary     Rename or archive a house rule set
// @Description What it pays never changes, so old games keep their scores.
// @ID      updateRules
// @Tags    rules
// @Param   id path string true "The rule set's id"
// @Param   change body rulesChangeRequest true "What to change"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 200 {object} reply.Rules
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/rules/{id} [patch]
func updateRules(c *call) error {
	var request rulesChangeRequest
	if err := c.body.Bind(&request); err != nil {
		return err
	}
	return c.replyRules(c.data.UpdateRules(c.param("id"), models.RulesChange(request)))
}

// deleteRules godoc
//
// @Summary Delete a house rule set that no game uses
// @ID      deleteRules
// @Tags    rules
// @Param   id path string true "The rule set's id"
// @Success 204
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem.Problem
// @Security key
// @Router  /api/v1/rules/{id} [delete]
func deleteRules(c *call) error { return c.replyNothing(c.data.DeleteRules(c.param("id"))) }
