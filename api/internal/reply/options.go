package reply

import (
	"dicepad/scoring"
	"dicepad/scoring/advice"
)

// earned is the part that a turn and an option share.
type earned struct {
	// What goes in the box, not yet multiplied. The bonuses and the total are.
	Points int `json:"points" example:"9"`
	// The roll is an extra Yahtzee, played as a Joker.
	Joker bool `json:"joker" example:"false"`
	// The upper bonus, if this very turn earns it.
	UpperBonus int `json:"upper_bonus" example:"0"`
	// The Yahtzee bonus, if this very turn earns one.
	YahtzeeBonus int `json:"yahtzee_bonus" example:"0"`
	// The card's total after this turn.
	Total int `json:"total" example:"9"`
}

func newEarned(o scoring.Option) earned {
	return earned{o.Points, o.Joker, o.UpperBonus, o.YahtzeeBonus, o.Total}
}

// Option is a legal box.
//
// @Description A legal box for some dice.
type Option struct {
	Box string `json:"box" example:"threes"`
	earned
	// With advice: the final total to expect from this box and best play after it.
	ExpectedTotal *float64 `json:"expected_total" extensions:"x-nullable" example:"247.8423"`
	// With advice: no other box has a higher expected total.
	Best *bool `json:"best" extensions:"x-nullable" example:"true"`
} // @name BoxOption

// NewOption describes a legal box.
func NewOption(option scoring.Option) Option {
	return Option{Box: string(option.Box), earned: newEarned(option)}
}

// Options is the legal boxes for a roll.
type Options struct {
	Dice []int `json:"dice" example:"3,3,5,3,1"`
	// The legal boxes, in card order.
	Options []Option `json:"options"`
} // @name Options

// PlayerOptions is the legal boxes on one player's card.
type PlayerOptions struct {
	Player string `json:"player" example:"p_a8f4t2y7js1u"`
	Options
} // @name PlayerOptions

// NewOptions lists the options for a roll. If there are choices, they value the options in turn.
func NewOptions(roll scoring.Dice, options []scoring.Option, choices []advice.Choice) Options {
	reply := Options{Dice: roll.Faces(), Options: Each(options, NewOption)}
	for i := range choices {
		reply.Options[i].ExpectedTotal = &choices[i].ExpectedTotal
		reply.Options[i].Best = &choices[i].Best
	}
	return reply
}
