package reply

import (
	"dicepad/api/internal/language"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/advice"
)

// Rules is a rule set.
type Rules struct {
	ID   string `json:"id" example:"yahtzee"`
	Name string `json:"name" example:"Yahtzee"`
	// The rule set that a house rule set was made from. A built-in one has none.
	Base *string `json:"base" extensions:"x-nullable" example:"yahtzee"`
	// Tells a pad not to offer it.
	Archived bool `json:"archived" example:"false"`
	// How many dice a roll has.
	Dice int `json:"dice" example:"5"`
	// The multiplier of each column.
	Columns []int `json:"columns" example:"1"`
	// Today any, or top_down: only the first open box of a column is legal.
	Order string `json:"order" example:"any"`
	// In card order, column after column. With several columns, each id ends in its column's number.
	Boxes []Box `json:"boxes"`
	// The sum of the upper boxes that earns the upper bonus.
	UpperThreshold int `json:"upper_threshold" example:"63"`
	UpperBonus     int `json:"upper_bonus" example:"35"`
	// For each extra Yahtzee; 0 if these rules have no such bonus.
	YahtzeeBonus int `json:"yahtzee_bonus" example:"100"`
	// The Joker settings that a game may have. The first is the default.
	Jokers []string `json:"jokers" example:"forced,free,none"`
	// What the lower boxes of one column need and pay, in card order.
	Lower []LowerBox `json:"lower"`
	// Whether advice and a review can be had.
	Advice bool `json:"advice" example:"true"`
} // @name Rules

// Box is a box of a rule set.
type Box struct {
	ID          string `json:"id" example:"full_house"`
	Label       string `json:"label" example:"Full house"`
	Section     string `json:"section" enums:"upper,lower" example:"lower"`
	Description string `json:"description" example:"Three alike and a pair of another face: 25."`
	// From 1.
	Column int `json:"column" example:"1"`
	// Every number that an ordinary roll or a scratch can write here, rising.
	Values []int `json:"values" example:"0,25"`
} // @name BoxRule

// LowerBox is a scoring.LowerBox that leaves nothing out, which a generated client can tell from its type.
type LowerBox struct {
	ID    string `json:"id" example:"full_house"`
	Label string `json:"label" example:"Full house"`
	Needs Needs  `json:"needs"`
	// Today fixed, all_dice, or matching_dice: the highest dice that meet the need.
	Pays string `json:"pays" example:"fixed"`
	// It is null unless the box pays fixed.
	Points *int `json:"points" extensions:"x-nullable" example:"25"`
	// What the box pays where forced or free gives Joker values, or null for what the dice pay.
	JokerPoints *int `json:"joker_points" extensions:"x-nullable" example:"25"`
} // @name LowerBox

// Needs is what a roll must show to score in a box.
//
// @Description Groups, a run, or neither, which any roll meets.
type Needs struct {
	// The sizes of sets of alike dice, each of its own face.
	Groups []int `json:"groups" example:"3,2"`
	// Lets groups share a face.
	SameFace bool `json:"same_face" example:"false"`
	// That many consecutive faces.
	Run *int `json:"run" extensions:"x-nullable"`
	// The face that the run must start at.
	RunFrom *int `json:"run_from" extensions:"x-nullable"`
} // @name Needs

// NewRules describes a rule set.
func NewRules(set domain.RuleSet, in *language.Language) Rules {
	boxes := Each(set.Boxes, func(box scoring.BoxRule) Box {
		label, description := in.Label(&box), in.Description(&box)
		return Box{string(box.ID), label, box.Section(), description, box.Column, box.Values()}
	})
	var lower []LowerBox
	for i, box := range set.Definition().Lower {
		label, needs := boxes[scoring.Faces+i].Label, Needs(*box.Needs)
		lower = append(lower, LowerBox{string(box.ID), label, needs, string(box.Pays), box.Points, box.JokerPoints})
	}
	return Rules{
		ID:             set.ID,
		Name:           set.Name,
		Base:           orNull(set.Base),
		Archived:       set.Archived,
		Dice:           set.Dice,
		Columns:        set.Columns,
		Order:          string(set.Order),
		Boxes:          boxes,
		UpperThreshold: set.UpperThreshold,
		UpperBonus:     set.UpperBonus,
		YahtzeeBonus:   set.YahtzeeBonus,
		Jokers:         Each(set.Jokers, func(joker scoring.Joker) string { return string(joker) }),
		Lower:          lower,
		Advice:         advice.Covers(set.Rules),
	}
}
