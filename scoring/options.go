package scoring

import (
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// Option is a legal box for some dice, and what filling it earns.
type Option struct {
	Box Box `json:"box" swaggertype:"string" example:"threes"`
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

// OptionsFor lists the legal boxes for a roll, in card order. There are none for the wrong number of dice.
func (c Card) OptionsFor(roll Dice) []Option {
	return c.AppendOptions(make([]Option, 0, len(c.rules.Boxes)-c.filled), roll)
}

// AppendOptions is OptionsFor into a slice that the caller provides.
func (c Card) AppendOptions(options []Option, roll Dice) []Option {
	if c.rules.checkRoll(roll) != nil {
		return options
	}
	return c.judge(roll).appendOptions(options)
}

// ruling says where a roll may go and what it pays there. It serves both to offer
// boxes and to check a move, so what is offered and what is accepted cannot differ.
type ruling struct {
	card  *Card
	tally tally
	face  int // of an extra Yahtzee; 0 for an ordinary roll
	// The forced Joker may allow only the upper boxes of that face, or only lower ones.
	onlyOwn, onlyLower bool
	jokerValues        bool
}

// judge takes no dice for an ordinary roll.
func (c *Card) judge(roll Dice) ruling {
	r := ruling{card: c, tally: roll.tally()}
	if c.joker == noJoker || !roll.AllAlike() || !c.takesExtraYahtzee() {
		return r
	}
	r.face = roll[0]
	ownIsOpen := c.hasOpen(func(box *BoxRule) bool { return box.face == r.face })
	r.jokerValues = c.joker.givesJokerValues() && !ownIsOpen
	if c.joker == forcedJoker {
		r.onlyOwn = ownIsOpen
		r.onlyLower = !ownIsOpen && c.hasOpen(func(box *BoxRule) bool { return !box.IsUpper() })
	}
	return r
}

func (c *Card) takesExtraYahtzee() bool {
	filled, scored := c.yahtzeeBoxes()
	if c.joker.givesJokerValues() {
		return filled == len(c.rules.Columns)
	}
	return scored == len(c.rules.Columns)
}

func (c *Card) hasOpen(wanted func(*BoxRule) bool) bool {
	for place := range c.rules.Boxes {
		if c.isOpen(place) && wanted(&c.rules.Boxes[place]) {
			return true
		}
	}
	return false
}

// firstOpen is the place of the first open box in the column of one that is open.
func (c *Card) firstOpen(place int) int {
	first := place - place%c.rules.rows
	for !c.isOpen(first) {
		first++
	}
	return first
}

// objection is why the roll may not go in a box, or "" if it may.
func (r ruling) objection(place int) problem.Code {
	switch box := &r.card.rules.Boxes[place]; {
	case !r.card.isOpen(place):
		return problem.BoxFilled
	case r.card.rules.Order == TopDown && r.card.firstOpen(place) != place:
		return problem.BoxOutOfOrder
	case r.onlyOwn && box.face != r.face, r.onlyLower && box.IsUpper():
		return problem.JokerBoxRequired
	default:
		return ""
	}
}

func (r ruling) explain(objection problem.Code, place int) locale.Message {
	boxes := r.card.rules.Boxes
	switch {
	case objection == problem.BoxFilled:
		points, _ := r.card.At(place)
		return locale.Say("box.filled", boxes[place].Title(), points)
	case objection == problem.BoxOutOfOrder:
		return locale.Say("box.out_of_order", boxes[r.card.firstOpen(place)].Title(), boxes[place].Title())
	case r.onlyOwn:
		return locale.Say("joker.upper_box", r.face, &boxes[r.face-1])
	default:
		return locale.Say("joker.lower_box", r.face)
	}
}

func (r ruling) points(place int) int {
	switch box := &r.card.rules.Boxes[place]; {
	case r.face != 0 && r.card.joker == bestValueJoker:
		return box.best()
	case r.jokerValues && !box.IsUpper() && box.lower.JokerPoints != nil:
		return *box.lower.JokerPoints
	default:
		return box.pay(r.tally)
	}
}

func (r ruling) earn(place, points int) Option { return r.card.earn(place, points, r.face != 0) }

func (r ruling) appendOptions(options []Option) []Option {
	for place := range r.card.rules.Boxes {
		if r.objection(place) == "" {
			options = append(options, r.earn(place, r.points(place)))
		}
	}
	return options
}

// LegalBoxes returns the boxes that a move could have gone in, if it was refused with BoxFilled, BoxOutOfOrder or
// JokerBoxRequired. For a move with no dice, each is valued as a scratch.
func LegalBoxes(refusal *problem.Error) []Option {
	options, _ := refusal.Options.([]Option)
	return options
}
