package api

import (
	"slices"

	"dicepad/api/internal/dev/apitest/referee"
)

// How a model run draws its moves and corrections.

func (run *modelRun) oneIn(n int) bool { return run.random.IntN(n) == 0 }

// anyDice are loaded, because fair ones would seldom make a Joker, a straight or a bonus.
func (run *modelRun) anyDice() []int {
	dice := make([]int, run.model.Rules.Dice)
	face := 1 + run.random.IntN(6)
	otherFace := 1 + run.random.IntN(6)
	allFaces := run.random.Perm(6)
	load := run.random.IntN(6)
	for i := range dice {
		switch load {
		case 0, 1:
			dice[i] = face
		case 2:
			dice[i] = []int{face, otherFace}[run.random.IntN(2)]
		case 3:
			dice[i] = 1 + allFaces[i]
		default:
			dice[i] = 1 + run.random.IntN(6)
		}
	}
	return dice
}

func (run *modelRun) anyBox() string { return drawFrom(run.random, run.model.Rules.Boxes).ID }

// diceFor returns the best of many rolls for a box.
func (run *modelRun) diceFor(id string) []int {
	kind := run.model.Rules.Box(id).Kind
	best := run.anyDice()
	for range 30 {
		if dice := run.anyDice(); kind.Pay(dice) > kind.Pay(best) {
			best = dice
		}
	}
	return best
}

// pointsFor mostly returns what the dice pay in a box, so that five alike is often implied.
func (run *modelRun) pointsFor(id string, dice []int) *int {
	box := run.model.Rules.Box(id)
	switch run.random.IntN(8) {
	case 0:
		return new(run.random.IntN(40))
	case 1:
		return new(drawFrom(run.random, box.Values))
	default:
		return new(box.Kind.Pay(dice))
	}
}

// moveFor finds a box for a roll, or now and then a better roll for a box.
func (run *modelRun) moveFor(player string, dice []int) referee.Move {
	options, open := run.options(player, dice), run.model.Card(player).OpenBoxes()
	yahtzee := slices.IndexFunc(options, func(o referee.Option) bool { return run.model.Rules.Box(o.Box).IsYahtzee })
	move := referee.Move{Dice: dice}
	switch n := run.random.IntN(10); {
	case n == 0 || len(options) == 0: // any box, legal or not
		move.Box = run.anyBox()
	case n < 3 && len(options) < len(open): // an open box, where not all are legal
		move.Box = drawFrom(run.random, open)
	case n < 8 && yahtzee >= 0: // there is no Joker until every Yahtzee box is filled
		move.Box = options[yahtzee].Box
		move.Dice = run.diceFor(move.Box)
	case n < 3:
		move.Box = drawFrom(run.random, options).Box
	case n < 7: // the first open box, filled well: the way to an upper bonus
		move.Box = options[0].Box
		move.Dice = run.diceFor(move.Box)
	default:
		move.Box = slices.MaxFunc(options, func(a, b referee.Option) int { return a.Total - b.Total }).Box
	}
	return move
}

// inAnyForm gives a move as dice, points or a scratch, or as several of them.
func (run *modelRun) inAnyForm(player string, move referee.Move) referee.Move {
	points := run.pointsFor(move.Box, move.Dice)
	switch n := run.random.IntN(40); {
	case n < 11:
		move.Dice, move.Points = nil, points
	case n < 13: // for a Joker, these may be none of the box's values
		_, score, _ := run.model.Card(player).Play(move)
		move.Points = &score.Points
	case n < 15:
		move.Points = points
	case n < 17:
		move.Scratch = true
	case n < 19:
		move.Dice, move.Scratch = nil, true
	case n < 20:
		move.Points, move.Scratch = new(*points*run.random.IntN(2)), true
		if run.oneIn(2) {
			move.Dice = nil
		}
	}
	return move
}

// anyCorrection names any parts of the turn at a place, and at least one.
func (run *modelRun) anyCorrection(place int) (correction referee.Correction) {
	turn := run.model.Turns[place]
	if turn.Scratch && run.oneIn(2) {
		return referee.Correction{Scratch: new(false)}
	}
	box, dice := turn.Box, run.anyDice()
	switch run.random.IntN(6) {
	case 0:
		box = run.anyBox()
		correction.Box, correction.Swap = box, run.oneIn(2)
	case 1, 2:
		box = drawFrom(run.random, run.model.Turns).Box
		correction.Box, correction.Swap = box, !run.oneIn(4)
	}
	if correction.Box != "" && run.oneIn(2) {
		return correction
	}
	for correction.Dice == nil && correction.Points == nil && correction.Scratch == nil {
		if run.oneIn(2) {
			correction.Dice = dice
		}
		if run.oneIn(3) {
			correction.Points = run.pointsFor(box, dice)
		}
		if run.oneIn(4) {
			correction.Scratch = new(run.oneIn(2))
		}
	}
	return correction
}
