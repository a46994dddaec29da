package models

import (
	"cmp"
	"context"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// RuleSet finds a built-in rule set, or one of the household's, by its id. No id means the default.
func (s Scope) RuleSet(ctx context.Context, id string) (domain.RuleSet, error) {
	return read(ctx, s, func(tx *txn) (domain.RuleSet, error) { return tx.ruleSet(id) })
}

// HouseRules lists the household's own rule sets, oldest first.
func (s Scope) HouseRules(ctx context.Context) ([]domain.RuleSet, error) {
	return read(ctx, s, (*txn).houseRuleSets)
}

// PlayedRules is a rule set, and how many finished games it has.
type PlayedRules struct {
	Rules *scoring.Rules
	Games int
}

// PlayedRules lists the rule sets that have finished games, the most played first.
func (s Scope) PlayedRules(ctx context.Context) ([]PlayedRules, error) {
	played, err := read(ctx, s, (*txn).playedRules)
	slices.SortStableFunc(played, func(a, b PlayedRules) int { return b.Games - a.Games })
	return played, err
}

// RulesInUse lists the rule sets that have finished games, the built-in ones first.
func (s Scope) RulesInUse(ctx context.Context) (inUse []*scoring.Rules, err error) {
	played, err := read(ctx, s, (*txn).playedRules)
	for _, set := range played {
		inUse = append(inUse, set.Rules)
	}
	return inUse, err
}

func (tx *txn) playedRules() (played []PlayedRules, err error) {
	games, err := countBy(tx.own().Model(&gameRow{}).Where("status = ?", scoring.Finished), "rules")
	if err != nil {
		return nil, err
	}
	house, err := tx.houseRuleSets()
	if err != nil {
		return nil, err
	}
	all := scoring.RuleSets()
	for _, set := range house {
		all = append(all, set.Rules)
	}
	for _, rules := range all {
		if games[rules.ID] > 0 {
			played = append(played, PlayedRules{rules, games[rules.ID]})
		}
	}
	return played, nil
}

// CreateRules checks a definition, and makes it a rule set of the household.
func (s Scope) CreateRules(definition scoring.Definition) (domain.RuleSet, error) {
	rules, err := domain.DefineRules("", definition)
	if err != nil {
		return domain.RuleSet{}, err
	}
	return write(s, func(tx *txn) (domain.RuleSet, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return domain.RuleSet{}, err
		}
		tx.announceAll()
		return tx.addRules(domain.RuleSet{Rules: rules, Base: cmp.Or(definition.Base, scoring.DefaultRules()).ID})
	})
}

// RulesChange holds what to change about a house rule set. A nil field stays as it is.
type RulesChange struct {
	Name     *string
	Archived *bool
}

// UpdateRules renames or archives a house rule set. What it pays never changes, so old games keep their scores.
func (s Scope) UpdateRules(id string, change RulesChange) (domain.RuleSet, error) {
	row, err := write(s, func(tx *txn) (rulesRow, error) {
		row, err := tx.lockRules(id)
		if err != nil {
			return row, err
		}
		if change.Name != nil {
			if row.Name, err = domain.CleanName(*change.Name); err != nil {
				return row, domain.InField("/name", err)
			}
		}
		row.Archived = *cmp.Or(change.Archived, &row.Archived)
		return row, tx.Select("name", "archived").Updates(&row).Error
	})
	if err != nil {
		return domain.RuleSet{}, err
	}
	return s.store.ruleSetOf(row)
}

// DeleteRules removes a house rule set that no game uses.
func (s Scope) DeleteRules(id string) error {
	return s.commit(func(tx *txn) error {
		row, err := tx.lockRules(id)
		if err != nil {
			return err
		}
		if dropped, err := tx.dropRules(row); dropped || err != nil {
			return err
		}
		return conflict(say("rules.in_use", row.Name))
	})
}

// lockRules reads a house rule set that is about to be changed.
func (tx *txn) lockRules(id string) (rulesRow, error) {
	if builtIn, err := scoring.ParseRules(id); err == nil {
		return rulesRow{}, conflict(say("rules.built_in", builtIn.Name))
	}
	if _, err := tx.lockHousehold(); err != nil {
		return rulesRow{}, err
	}
	tx.announceAll()
	row, err := tx.rulesRow(id)
	return row, orRefusal(err, notFound(say("rules.not_found", id)))
}
