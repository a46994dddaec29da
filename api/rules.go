package api

import (
	"dicepad/api/internal/page"
	"dicepad/api/internal/reply"
	"dicepad/models/domain"
	"dicepad/scoring"
)

// listRules godoc
//
// @Summary List the rule sets and their boxes
// @ID      listRules
// @Tags    rules
// @Param   limit query int false "The size of a page" minimum(1) maximum(200) default(50)
// @Param   cursor query string false "The next_cursor of the page before"
// @Success 200 {object} reply.RulesList
// @Failure 422,429,500 {object} problem.Problem
// @Router  /api/v1/rules [get]
func listRules(c *call) error {
	list, err := page.Cut(c.query, "rules", scoring.RuleSets(), page.ByPlace, reply.NewRules)
	return c.replyUnless(err, reply.RulesList(list))
}

// parseRules reads the rules and joker fields of a body.
func parseRules(rulesField, jokerField string) (*scoring.Rules, scoring.Joker, error) {
	rules, err := scoring.ParseRules(rulesField)
	if err != nil {
		return nil, "", domain.InField("/rules", err)
	}
	joker, err := rules.ParseJoker(jokerField)
	return rules, joker, domain.InField("/joker", err)
}
