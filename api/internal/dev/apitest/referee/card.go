package referee

import "slices"

// Move is what a player writes in a box. It has dice, points or a scratch, or several of them.
type Move struct {
	Dice    []int  `json:"dice,omitempty"`
	Points  *int   `json:"points,omitempty"`
	Box     string `json:"box"`
	Scratch bool   `json:"scratch,omitempty"`
}

// Score is what one move earns. All but its points are multiplied.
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

// Totals are the sums at the foot of a column or a card, multiplied.
type Totals struct {
	Upper        int `json:"upper"`
	UpperBonus   int `json:"upper_bonus"`
	Lower        int `json:"lower"`
	YahtzeeBonus int `json:"yahtzee_bonus"`
	Total        int `json:"total"`
}

// Column is how one column of a card stands.
type Column struct {
	Multiplier  int    `json:"multiplier"`
	UpperNeeded int    `json:"upper_needed"`
	Totals      Totals `json:"totals"`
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
	rules   *Rules
	joker   Joker
	written []*int // by place in the rules' boxes; nil while open
	bonuses []int  // for extra Yahtzees, by column, multiplied
}

// NewCard returns an empty card.
func NewCard(rules Rules, joker Joker) Card {
	return Card{&rules, joker, make([]*int, len(rules.Boxes)), make([]int, len(rules.Columns))}
}

// open counts the open boxes that pass a test.
func (c Card) open(test func(*Box) bool) (boxes int) {
	for place, points := range c.written {
		if points == nil && test(&c.rules.Boxes[place]) {
			boxes++
		}
	}
	return boxes
}

// OpenBoxes returns the ids of the open boxes, in card order.
func (c Card) OpenBoxes() []string {
	ids := []string{}
	for place, points := range c.written {
		if points == nil {
			ids = append(ids, c.rules.Boxes[place].ID)
		}
	}
	return ids
}

func (c Card) filled() int { return len(c.written) - c.open(func(*Box) bool { return true }) }

func (c Card) full() bool { return c.filled() == len(c.written) }

func (c Card) faceIsOpen(face int) bool {
	return c.open(func(box *Box) bool { return box.Kind.Face == face }) > 0
}

// yahtzeeLost reports whether any Yahtzee box holds 0.
func (c Card) yahtzeeLost() bool {
	for place, points := range c.written {
		if c.rules.Boxes[place].IsYahtzee && points != nil && *points == 0 {
			return true
		}
	}
	return false
}

func (c Card) isJoker(dice []int) bool {
	if c.joker == None || !allAlike(dice) || c.open(func(box *Box) bool { return box.IsYahtzee }) > 0 {
		return false
	}
	return c.joker == Forced || c.joker == Free || !c.yahtzeeLost()
}

func (c Card) jokerMayTake(box Box, face int) bool {
	switch {
	case c.joker != Forced:
		return true
	case c.faceIsOpen(face):
		return box.Kind.Face == face
	default:
		return !box.Kind.upper() || c.open(func(box *Box) bool { return !box.Kind.upper() }) == 0
	}
}

func (c Card) jokerPoints(box Box, dice []int) int {
	switch {
	case c.joker == BestValue:
		return slices.Max(box.Values)
	case c.joker != BonusOnly && box.Kind.JokerPoints != nil && !c.faceIsOpen(dice[0]):
		return *box.Kind.JokerPoints
	default:
		return box.Kind.Pay(dice)
	}
}

// judge says what a move writes at a place, and whether it is a Joker.
func (c Card) judge(place int, move Move) (Score, Refusal) {
	box, dice := c.rules.Boxes[place], move.Dice
	if dice == nil && !move.Scratch {
		dice = box.ImpliedDice(*move.Points)
	}
	score := Score{Joker: c.isJoker(dice)}
	switch {
	case c.written[place] != nil:
		return Score{}, Refusal{Code: "box_filled"}
	case c.rules.Order == "top_down" && box.Kind.Face != 1 && c.written[place-1] == nil: // Ones heads each column
		return Score{}, Refusal{Code: "box_out_of_order"}
	case score.Joker && !c.jokerMayTake(box, dice[0]):
		return Score{}, Refusal{Code: "joker_box_required"}
	case move.Scratch:
	case score.Joker:
		score.Points = c.jokerPoints(box, dice)
	case dice != nil:
		score.Points = box.Kind.Pay(dice)
	case slices.Contains(box.Values, *move.Points):
		score.Points = *move.Points
	default:
		return Score{}, Refusal{Code: "invalid_points"}
	}
	if move.Points != nil && *move.Points != score.Points {
		return Score{}, Refusal{Code: "invalid_points"}
	}
	return score, Refusal{}
}

// Play returns the card after a move, and leaves this one as it is.
func (c Card) Play(move Move) (Card, Score, Refusal) {
	after := c
	after.written, after.bonuses = slices.Clone(c.written), slices.Clone(c.bonuses)
	score, refusal := after.write(move)
	if !refusal.Allowed() {
		return c, Score{}, refusal
	}
	score.UpperBonus = after.Totals().UpperBonus - c.Totals().UpperBonus
	score.Total = after.Totals().Total
	return after, score, refusal
}

// write makes a move on this very card. Its score lacks what takes adding up: the upper bonus and the total.
func (c Card) write(move Move) (Score, Refusal) {
	place := c.rules.place(move.Box)
	score, refusal := c.judge(place, move)
	if !refusal.Allowed() {
		return score, refusal
	}
	if column := c.rules.Boxes[place].Column - 1; score.Joker && !c.yahtzeeLost() {
		score.YahtzeeBonus = c.rules.YahtzeeBonus * c.rules.Columns[column]
		c.bonuses[column] += score.YahtzeeBonus
	}
	c.written[place] = new(score.Points)
	return score, refusal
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

// Columns adds each column up.
func (c Card) Columns() (columns []Column) {
	upper, lower := make([]int, len(c.rules.Columns)), make([]int, len(c.rules.Columns))
	for place, points := range c.written {
		switch box := &c.rules.Boxes[place]; {
		case points == nil:
		case box.Kind.upper():
			upper[box.Column-1] += *points
		default:
			lower[box.Column-1] += *points
		}
	}
	for i, multiplier := range c.rules.Columns {
		needed := max(0, c.rules.UpperThreshold-upper[i])
		totals := Totals{Upper: upper[i] * multiplier, Lower: lower[i] * multiplier, YahtzeeBonus: c.bonuses[i]}
		if needed == 0 {
			totals.UpperBonus = c.rules.UpperBonus * multiplier
		}
		totals.Total = totals.Upper + totals.UpperBonus + totals.Lower + totals.YahtzeeBonus
		columns = append(columns, Column{multiplier, needed, totals})
	}
	return columns
}

// Totals adds the card up.
func (c Card) Totals() (totals Totals) {
	for _, column := range c.Columns() {
		totals.Upper += column.Totals.Upper
		totals.UpperBonus += column.Totals.UpperBonus
		totals.Lower += column.Totals.Lower
		totals.YahtzeeBonus += column.Totals.YahtzeeBonus
		totals.Total += column.Totals.Total
	}
	return totals
}

// upperNeeded is that of the column nearest to a bonus that it has not yet earned.
func (c Card) upperNeeded() (least int) {
	for _, column := range c.Columns() {
		if column.UpperNeeded > 0 && (least == 0 || column.UpperNeeded < least) {
			least = column.UpperNeeded
		}
	}
	return least
}
