package reply

import "dicepad/scoring"

// Rules is a rule set.
type Rules struct {
	ID   string `json:"id" example:"yahtzee"`
	Name string `json:"name" example:"Yahtzee"`
	// In card order.
	Boxes []Box `json:"boxes"`
	// The sum of the upper boxes that earns the upper bonus.
	UpperThreshold int `json:"upper_threshold" example:"63"`
	UpperBonus     int `json:"upper_bonus" example:"35"`
	// For each extra Yahtzee; 0 if these rules have no such bonus.
	YahtzeeBonus int `json:"yahtzee_bonus" example:"100"`
	// The Joker settings that a game may have. The first is the default.
	Jokers []string `json:"jokers" example:"forced,free,none"`
} // @name Rules

// Box is a box of a rule set.
type Box struct {
	ID          string `json:"id" example:"full_house"`
	Label       string `json:"label" example:"Full house"`
	Section     string `json:"section" enums:"upper,lower" example:"lower"`
	Description string `json:"description" example:"Three alike and a pair of another face: 25."`
} // @name BoxRule

// RulesList is a page of rule sets.
type RulesList List[Rules] // @name RulesList

// NewRules describes a rule set.
func NewRules(rules *scoring.Rules) Rules {
	return Rules{
		ID: rules.ID, Name: rules.Name,
		UpperThreshold: rules.UpperThreshold, UpperBonus: rules.UpperBonus, YahtzeeBonus: rules.YahtzeeBonus,
		Jokers: Each(rules.Jokers, func(joker scoring.Joker) string { return string(joker) }),
		Boxes: Each(rules.Boxes, func(box scoring.BoxRule) Box {
			return Box{string(box.ID), box.Label, string(box.Section()), box.Description}
		}),
	}
}
