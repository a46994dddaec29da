package referee

import (
	"maps"
	"slices"
)

// Move is what a player does with a roll.
type Move struct {
	Dice    []int  `json:"dice"`
	Box     string `json:"box"`
	Scratch bool   `json:"scratch"`
}

// Score is what one move earns.
type Score struct {
	Points       int  `json:"points"`
	Joker        bool `json:"joker"`
	UpperBonus   int  `json:"upper_bonus"`
	YahtzeeBonus int  `json:"yahtzee_bonus"`
	Total        int  `json:"total"` // of the card, after the move
}

// Option is a legal box for a roll.
type Option struct {
	Box string `json:"box"`
	Score
}

// Totals are the sums at the foot of a card.
type Totals struct {
	Upper        int `json:"upper"`
	UpperBonus   int `json:"upper_bonus"`
	Lower        int `json:"lower"`
	YahtzeeBonus int `json:"yahtzee_bonus"`
	Total        int `json:"total"`
}

// Refusal is why something is not allowed. The zero value allows it.
type Refusal struct {
	Code string // as the API names it
	Turn int    // in a correction_conflict, the id of the turn in the way
}

// Allowed reports whether nothing was refused.
func (r Refusal) Allowed() bool { return r.Code == "" }

// Card is one player's card.
type Card struct {
	rules        Rules
	joker        Joker
	written      map[string]int
	yahtzeeBonus int
}

// NewCard returns an empty card.
func NewCard(rules Rules, joker Joker) Card {
	return Card{rules: rules, joker: joker, written: map[string]int{}}
}

func (c Card) filled(id string) bool {
	_, filled := c.written[id]
	return filled
}

func (c Card) full() bool { return len(c.written) == len(c.rules.Boxes) }

// open returns the open boxes that pass a test, in card order.
func (c Card) open(test func(Box) bool) (boxes []Box) {
	for _, box := range c.rules.Boxes {
		if !c.filled(box.ID) && test(box) {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

func (c Card) openForFace(face int) []Box {
	return c.open(func(box Box) bool { return box.Face == face })
}

func (c Card) isJoker(dice []int) bool {
	return c.joker.Applies && c.filled(c.rules.YahtzeeBox) && count(dice, dice[0]) == len(dice)
}

func (c Card) legalBoxes(dice []int) []Box {
	if c.isJoker(dice) && c.joker.Forced {
		if own := c.openForFace(dice[0]); len(own) > 0 {
			return own
		}
		if lower := c.open(func(box Box) bool { return !box.upper() }); len(lower) > 0 {
			return lower
		}
	}
	return c.open(func(Box) bool { return true })
}

func (c Card) points(box Box, move Move) int {
	switch {
	case move.Scratch:
		return 0
	case c.isJoker(move.Dice) && box.JokerPoints > 0 && len(c.openForFace(move.Dice[0])) == 0:
		return box.JokerPoints
	default:
		return box.Pay(move.Dice)
	}
}

// Play returns the card after a move, and leaves this one as it is.
func (c Card) Play(move Move) (Card, Score, Refusal) {
	if c.filled(move.Box) {
		return c, Score{}, Refusal{Code: "box_filled"}
	}
	legal := c.legalBoxes(move.Dice)
	place := slices.IndexFunc(legal, func(box Box) bool { return box.ID == move.Box })
	if place < 0 {
		return c, Score{}, Refusal{Code: "joker_box_required"}
	}

	score := Score{Points: c.points(legal[place], move), Joker: c.isJoker(move.Dice)}
	if score.Joker && c.written[c.rules.YahtzeeBox] > 0 {
		score.YahtzeeBonus = c.rules.YahtzeeBonus
	}
	after := c
	after.written = maps.Clone(c.written)
	after.written[move.Box] = score.Points
	after.yahtzeeBonus += score.YahtzeeBonus
	score.UpperBonus = after.Totals().UpperBonus - c.Totals().UpperBonus
	score.Total = after.Totals().Total
	return after, score, Refusal{}
}

// Options tries a roll in every box, and returns those that take it.
func (c Card) Options(dice []int) (options []Option) {
	for _, box := range c.rules.Boxes {
		if _, score, refusal := c.Play(Move{Dice: dice, Box: box.ID}); refusal.Allowed() {
			options = append(options, Option{Box: box.ID, Score: score})
		}
	}
	return options
}

// Totals adds the card up.
func (c Card) Totals() Totals {
	totals := Totals{YahtzeeBonus: c.yahtzeeBonus}
	for _, box := range c.rules.Boxes {
		if box.upper() {
			totals.Upper += c.written[box.ID]
		} else {
			totals.Lower += c.written[box.ID]
		}
	}
	if totals.Upper >= c.rules.UpperThreshold {
		totals.UpperBonus = c.rules.UpperBonus
	}
	totals.Total = totals.Upper + totals.UpperBonus + totals.Lower + totals.YahtzeeBonus
	return totals
}
