package models

import (
	"cmp"
	"context"
	"errors"

	"github.com/go-json-experiment/json"
	"gorm.io/gorm"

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
	return read(ctx, s, (*txn).houseRuleSets)
}

// PlayedRules is a rule set, and how many finished games it has.
type PlayedRules struct {
	Rules *scoring.Rules
	Games int
}

// PlayedRules lists the rule sets that have finished games, the built-in ones first.
func (s Scope) PlayedRules(ctx context.Context) ([]PlayedRules, error) {
	return read(ctx, s, (*txn).playedRules)
}

func (tx *txn) playedRules() (played []PlayedRules, err error) {
	var counts []struct {
		Rules string
		Games int
	}
	finished := tx.own().Model(&gameRow{}).Where("status = ?", scoring.Finished)
	if err := finished.Select("rules, COUNT(*) AS games").Group("rules").Find(&counts).Error; err != nil {
		return nil, err
	}
	all := scoring.RuleSets()
	house, err := tx.houseRuleSets()
	for _, set := range house {
		all = append(all, set.Rules)
	}
	for _, rules := range all {
		for _, count := range counts {
			if count.Rules == rules.ID {
				played = append(played, PlayedRules{rules, count.Games})
			}
		}
	}
	return played, err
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
		if err != nil {
			return err
		}
		if dropped, err := tx.dropRules(row); dropped || err != nil {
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
	row, err := tx.rulesRow(id)
	return row, orRefusal(err, problem.NotFound.New("rules.not_found", id))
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

// rulesRow returns gorm.ErrRecordNotFound unless the household has the house rule set.
func (tx *txn) rulesRow(id string) (row rulesRow, err error) {
	if !domain.IsRulesID(id) {
		return row, gorm.ErrRecordNotFound
	}
	err = tx.own().Take(&row, "id = ?", id).Error
	return row, err
}

// ruleSet finds a built-in rule set, or one of the household's.
func (tx *txn) ruleSet(id string) (domain.RuleSet, error) {
	if set, known := tx.houseRules[id]; known {
		return set, nil
	}
	row, err := tx.rulesRow(id)
	if errors.Is(err, gorm.ErrRecordNotFound) {
		rules, err := scoring.ParseRules(id)
		return domain.RuleSet{Rules: rules}, err
	} else if err != nil {
		return domain.RuleSet{}, err
	}
	set, err := tx.store.ruleSetOf(row)
	if err != nil {
		return set, err
	}
	if tx.houseRules == nil {
		tx.houseRules = map[string]domain.RuleSet{}
	}
	tx.houseRules[id] = set
	return set, nil
}

// checkRulesExist keeps a game from being stored under rules that were deleted meanwhile. The household must be locked.
func (tx *txn) checkRulesExist(rules *scoring.Rules) error {
	_, err := tx.ruleSet(rules.ID)
	return problem.At("/rules", err)
}

func (tx *txn) houseRuleSets() ([]domain.RuleSet, error) {
	var rows []rulesRow
	err := tx.own().Order("seq").Find(&rows).Error
	sets := make([]domain.RuleSet, 0, len(rows))
	for _, row := range rows {
		if set, damage := tx.store.ruleSetOf(row); damage != nil {
			tx.passOver(damage)
		} else {
			sets = append(sets, set)
		}
	}
	return sets, err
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
	if err := tx.Create(&row).Error; err != nil {
		return set, err
	}
	return tx.store.ruleSetOf(row)
}

// dropRules removes a house rule set, unless a game uses it. Those made from it get its base as theirs.
func (tx *txn) dropRules(row rulesRow) (dropped bool, err error) {
	var games []string
	// The substr repeats the condition of an index, which is used only then.
	users := tx.Model(&gameRow{}).Where("rules = ? AND substr(rules, 1, 2) = 'r_'", row.ID)
	if err := users.Limit(1).Pluck("id", &games).Error; err != nil || len(games) > 0 {
		return false, err
	}
	base := tx.Model(&rulesRow{}).Select("base").Where("id = ?", row.ID)
	if err := tx.own().Model(&rulesRow{}).Where("base = ?", row.ID).Update("base", base).Error; err != nil {
		return false, err
	}
	return true, tx.Delete(&row).Error
}
