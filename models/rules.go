package models

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// RuleSet finds a built-in rule set, or one of the household's, by its id. No id means the default.
func (s Scope) RuleSet(ctx context.Context, id string) (domain.RuleSet, error) {
	return read(ctx, s, func(tx *txn) (domain.RuleSet, error) { return tx.ruleSet(id) })
}

// HouseRules lists the household's own rule sets, oldest first.
func (s Scope) HouseRules(ctx context.Context) ([]domain.RuleSet, error) {
	return read(ctx, s, func(tx *txn) ([]domain.RuleSet, error) { return tx.houseRuleSets(), nil })
}

// PlayedRules is a rule set, and how many finished games it has.
type PlayedRules struct {
	Rules *scoring.Rules
	Games int
}

// PlayedRules lists the rule sets that have finished games, the built-in ones first.
func (s Scope) PlayedRules(ctx context.Context) ([]PlayedRules, error) {
	return read(ctx, s, func(tx *txn) ([]PlayedRules, error) { return tx.playedRules(), nil })
}

func (tx *txn) playedRules() (played []PlayedRules) {
	type count struct {
		Rules string
		Games int
	}
	counts := find[count](tx, tx.finishedGames().Select("rules, COUNT(*) AS games").Group("rules"))
	all := scoring.RuleSets()
	for _, set := range tx.houseRuleSets() {
		all = append(all, set.Rules)
	}
	for _, rules := range all {
		if i := slices.IndexFunc(counts, func(c count) bool { return c.Rules == rules.ID }); i >= 0 {
			played = append(played, PlayedRules{rules, counts[i].Games})
		}
	}
	return played
}

// CreateRules checks a definition, and makes it a rule set of the household.
func (s Scope) CreateRules(definition scoring.Definition) (domain.RuleSet, error) {
	rules, err := domain.DefineRules("", definition)
	if err != nil {
		return domain.RuleSet{}, err
	}
	return write(s.locked(), func(tx *txn) (domain.RuleSet, error) {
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
	row, err := write(s.locked(), func(tx *txn) (rulesRow, error) {
		row, err := tx.rulesToChange(id)
		if err != nil {
			return row, err
		}
		if change.Name != nil {
			if row.Name, err = domain.CleanName(*change.Name); err != nil {
				return row, problem.At("/name", err)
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
	return s.locked().commit(func(tx *txn) error {
		row, err := tx.rulesToChange(id)
		if err != nil || tx.dropRules(row) {
			return err
		}
		return problem.Conflict.New("rules.in_use", row.Name)
	})
}

// rulesToChange reads a house rule set, and tells the streams. The household must be locked.
func (tx *txn) rulesToChange(id string) (rulesRow, error) {
	if builtIn, err := scoring.ParseRules(id); err == nil {
		return rulesRow{}, problem.Conflict.New("rules.built_in", builtIn.Name)
	}
	tx.announceAll()
	if row, found := tx.rulesRow(id); found {
		return row, nil
	}
	return rulesRow{}, problem.NotFound.New("rules.not_found", id)
}

type rulesRow struct {
	Seq         int `gorm:"->"`
	ID          string
	HouseholdID string
	Name        string
	Base        string
	Archived    bool
	Definition  string
	ImportID    string
}

func (rulesRow) TableName() string { return "rule_sets" }

// rulesKept bounds the house rule sets that a server keeps ready to score by, each some tens of kilobytes at most.
const rulesKept = 512

// rulesVersion names all that goes into a scoring.Rules, since a definition never changes.
type rulesVersion struct{ id, name string }

func (s *Store) ruleSetOf(row rulesRow) (domain.RuleSet, error) {
	version := rulesVersion{row.ID, row.Name}
	rules, known := s.readyRules.Get(version)
	if !known {
		var definition scoring.Definition
		err := json.Unmarshal([]byte(row.Definition), &definition)
		if definition.Name = row.Name; err == nil {
			rules, err = domain.ReadRules(row.ID, definition)
		}
		if err != nil {
			return domain.RuleSet{}, damaged(row.ID, err)
		}
		s.readyRules.Add(version, rules)
	}
	return domain.RuleSet{Rules: rules, Base: row.Base, Archived: row.Archived, Seq: row.Seq}, nil
}

// rulesRow finds one of the household's rule sets.
func (tx *txn) rulesRow(id string) (rulesRow, bool) {
	if !domain.IsRulesID(id) {
		return rulesRow{}, false
	}
	return take[rulesRow](tx, tx.own().Where("id = ?", id))
}

// ruleSet finds a built-in rule set, or one of the household's.
func (tx *txn) ruleSet(id string) (domain.RuleSet, error) {
	if set, known := tx.houseRules[id]; known {
		return set, nil
	}
	row, found := tx.rulesRow(id)
	if !found {
		rules, err := scoring.ParseRules(id)
		return domain.RuleSet{Rules: rules}, err
	}
	set, err := tx.store.ruleSetOf(row)
	if err == nil {
		tx.houseRules[id] = set
	}
	return set, err
}

// checkRulesExist keeps a game from being stored under rules that were deleted meanwhile. The household must be locked.
func (tx *txn) checkRulesExist(rules *scoring.Rules) error {
	_, err := tx.ruleSet(rules.ID)
	return problem.At("/rules", err)
}

func (tx *txn) houseRuleSets() (sets []domain.RuleSet) {
	for _, row := range find[rulesRow](tx, tx.own().Order("seq")) {
		if set, damage := tx.store.ruleSetOf(row); damage != nil {
			tx.passOver(damage)
		} else {
			sets = append(sets, set)
		}
	}
	return sets
}

// addRules stores a rule set under a new id. The household must be locked.
func (tx *txn) addRules(set domain.RuleSet) (domain.RuleSet, error) {
	if err := tx.makeRoom(rulesQuota); err != nil {
		return set, err
	}
	unnamed := set.Definition()
	unnamed.Name = "" // which can change, and so has a column
	definition, err := json.Marshal(unnamed)
	if err != nil {
		return set, err
	}
	base, err := tx.ruleSet(set.Base)
	if problem.CodeOf(err) == problem.Invalid { // an import may lack it
		base.Rules = scoring.DefaultRules()
	} else if err != nil {
		return set, err
	}
	row := rulesRow{
		ID: domain.NewID("r"), HouseholdID: tx.household, Name: set.Name, Base: base.ID,
		Archived: set.Archived, Definition: string(definition), ImportID: tx.importID,
	}
	tx.run(tx.Create(&row))
	return tx.store.ruleSetOf(row)
}

// dropRules removes a house rule set, unless a game uses it. Those made from it get its base as theirs.
func (tx *txn) dropRules(row rulesRow) (dropped bool) {
	// The substr repeats the condition of an index, which is used only then.
	if tx.exists(tx.Model(&gameRow{}).Where("rules = ? AND substr(rules, 1, 2) = 'r_'", row.ID)) {
		return false
	}
	base := tx.Model(&rulesRow{}).Select("base").Where("id = ?", row.ID)
	tx.run(tx.own().Model(&rulesRow{}).Where("base = ?", row.ID).Update("base", base))
	return tx.run(tx.Delete(&row))
}
