package api

import (
	"dicepad/models"
	"dicepad/scoring"
)

type rulesReply struct {
	ID   string `json:"id" example:"yahtzee"`
	Name string `json:"name" example:"Yahtzee"`
	// In card order.
	Boxes []boxReply `json:"boxes"`
	// The sum of the upper boxes that earns the upper bonus.
	UpperThreshold int `json:"upper_threshold" example:"63"`
	UpperBonus     int `json:"upper_bonus" example:"35"`
	// For each extra Yahtzee; 0 if these rules have no such bonus.
	YahtzeeBonus int `json:"yahtzee_bonus" example:"100"`
	// The Joker settings that a game may have. The first is the default.
	Jokers []string `json:"jokers" example:"forced,free,none"`
} // @name Rules

type boxReply struct {
	ID          string `json:"id" example:"full_house"`
	Label       string `json:"label" example:"Full house"`
	Section     string `json:"section" enums:"upper,lower" example:"lower"`
	Description string `json:"description" example:"Three alike and a pair of another face: 25."`
} // @name BoxRule

type rulesList list[rulesReply] // @name RulesList

func newRulesReply(rules *scoring.Rules) rulesReply {
	return rulesReply{
		ID: rules.ID, Name: rules.Name,
		UpperThreshold: rules.UpperThreshold, UpperBonus: rules.UpperBonus, YahtzeeBonus: rules.YahtzeeBonus,
		Jokers: each(rules.Jokers, func(joker scoring.Joker) string { return string(joker) }),
		Boxes: each(rules.Boxes, func(box scoring.BoxRule) boxReply {
			return boxReply{string(box.ID), box.Label, string(box.Section()), box.Description}
		}),
	}
}

// listRules godoc
//
// @Summary List the rule sets and their boxes
// @ID      listRules
// @Tags    rules
// @Param   limit query int false "The size of a page" minimum(1) maximum(200) default(50)
// @Param   cursor query string false "The next_cursor of the page before"
// @Success 200 {object} rulesList
// @Failure 422,429,500 {object} problem
// @Router  /api/v1/rules [get]
func listRules(c *call) error {
	page, err := pageOf(c, "rules", scoring.RuleSets(), byPlace, newRulesReply)
	return c.replyUnless(err, rulesList(page))
}

// parseRules reads the rules and joker fields of a body.
func parseRules(rulesField, jokerField string) (*scoring.Rules, scoring.Joker, error) {
	rules, err := scoring.ParseRules(rulesField)
	if err != nil {
		return nil, "", models.InField("/rules", err)
	}
	joker, err := rules.ParseJoker(jokerField)
	return rules, joker, models.InField("/joker", err)
}
