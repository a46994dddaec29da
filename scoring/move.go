package scoring

import (
	"slices"

	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// Move is what a player writes in a box. It has dice, points or a scratch, or several of those if they agree.
type Move struct {
	Dice    Dice // zero if they were not noted
	Box     Box
	Scratch bool // write 0, whatever the dice would pay
	// Points count only with HasPoints. With no dice, they are one of the box's Values.
	Points    int
	HasPoints bool
}

// kept is the move as a game keeps it. Points beside dice or a scratch were
// only a check, and must not stand in the way of correcting an earlier turn.
func (m Move) kept() Move {
	if m.Scratch || m.Dice.Len() > 0 {
		m.Points, m.HasPoints = 0, false
	}
	return m
}

// CheckMove refuses a move whose dice are wrong for the rule set, or that has nothing to write.
func (r *Rules) CheckMove(move Move) error {
	switch roll := move.Dice; {
	case roll.Len() > 0:
		return r.checkRoll(roll)
	case !move.HasPoints && !move.Scratch:
		example := "[" + list(exampleRoll[:r.Dice]) + "]"
		return problem.InvalidDice.New("move.empty", numberWord(r.Dice), example).At("/dice")
	default:
		return nil
	}
}

func (r *Rules) checkRoll(roll Dice) error {
	_, err := r.NewRoll(roll.Faces())
	return err
}

// Play makes a move, and returns the new card and what the move earned.
func (c Card) Play(move Move) (Card, Option, error) {
	option, err := c.play(&move)
	if err != nil {
		return Card{}, Option{}, err
	}
	return c, option, nil
}

// play changes the card in place, unless it refuses. Every read of a game replays its turns, and copies add up.
func (c *Card) play(move *Move) (Option, error) {
	place, ok := c.rules.places[move.Box]
	if !ok {
		return Option{}, c.rules.unknownBox(string(move.Box))
	}
	if err := c.rules.CheckMove(*move); err != nil {
		return Option{}, err
	}
	roll := move.Dice
	if roll.Len() == 0 && !move.Scratch {
		roll = c.rules.Boxes[place].impliedRolls[move.Points]
	}
	ruling := c.judge(roll)
	if objection := ruling.objection(place); objection != "" {
		refusal := objection.With(ruling.explain(objection, place))
		refusal.Options = ruling.appendOptions(nil)
		return Option{}, refusal
	}

	var points int
	switch {
	case move.Scratch:
	case roll.Len() > 0:
		points = ruling.points(place)
	case slices.Contains(c.rules.Boxes[place].values, move.Points):
		points = move.Points
	}
	if move.HasPoints && move.Points != points {
		message := c.wrongPoints(&c.rules.Boxes[place], *move, roll, points)
		return Option{}, problem.InvalidPoints.With(message).At("/points")
	}
	option := ruling.earn(place, points)
	c.take(place, option)
	return option, nil
}

// wrongPoints says why a move's points are not those that the roll, given or implied, pays.
func (c *Card) wrongPoints(b *BoxRule, move Move, roll Dice, pays int) locale.Message {
	above, _ := slices.BinarySearch(b.values, move.Points)
	bonus := c.rules.YahtzeeBonus
	switch {
	case move.Scratch:
		return locale.Say("points.scratch", move.Points)
	case move.Dice.Len() > 0:
		return locale.Say("points.not_given", pays, b.Title(), move.Points)
	case roll.Len() > 0:
		return locale.Say("points.joker", roll[0], move.Points, b.Title(), pays)
	case c.joker != noJoker && bonus > 0 && b.canHold(move.Points-bonus) && move.Points > b.best():
		return locale.Say("points.with_bonus", move.Points, b.Title(), bonus)
	case above == 0 || above == len(b.values):
		return locale.Say("points.beyond", move.Points, b.Title(), b.values[max(0, above-1)])
	default:
		return locale.Say("points.between", move.Points, b.Title(), b.values[above-1], b.values[above])
	}
}
