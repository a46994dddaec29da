package models

import (
	"errors"

	"github.com/go-json-experiment/json"
	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
)

type rulesRow struct {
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
		var written domain.WrittenRules
		err := json.Unmarshal([]byte(row.Definition), &written)
		if err == nil {
			rules, err = written.Rules(row.ID, row.Name)
		}
		if err != nil {
			return domain.RuleSet{}, damaged(row.ID, err)
		}
		s.readyRules.Add(version, rules)
	}
	return domain.RuleSet{Rules: rules, Base: row.Base, Archived: row.Archived}, nil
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
	return domain.InField("/rules", err)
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
	definition, err := json.Marshal(domain.WriteRules(set.Rules))
	if err != nil {
		return set, err
	}
	base, err := tx.ruleSet(set.Base)
	if domain.CodeOf(err) == scoring.Invalid { // an import may lack it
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
