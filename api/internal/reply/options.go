package reply

import (
	"dicepad/scoring"
	"dicepad/scoring/advice"
)

// Option is a legal box.
//
// @Description A legal box for some dice.
type Option struct {
	scoring.Option
	// With advice: the final total to expect from this box and best play after it.
	ExpectedTotal *float64 `json:"expected_total" extensions:"x-nullable" example:"247.8423"`
	// With advice: no other box has a higher expected total.
	Best *bool `json:"best" extensions:"x-nullable" example:"true"`
} // @name BoxOption

// NewOption describes a legal box.
func NewOption(option scoring.Option) Option { return Option{Option: option} }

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
