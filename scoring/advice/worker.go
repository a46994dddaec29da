package advice

import (
	"math/bits"
	"runtime"
	"sync/atomic"

	"dicepad/scoring"
)

// worker solves one position at a time, for all its upper sums together.
type worker struct {
	*solver
	scratch []value
	// worths remembers what each of solver.ordinary is worth in the position at hand.
	worths [][]value
	// These are used again and again. Their garbage would otherwise be several times the table.
	options         []scoring.Option
	legal, asJokers []outcome
	spare           []value
}

// solveLayer takes sets of boxes from a counter that it shares, and solves those that have so many filled.
func (w *worker) solveLayer(count int, next *atomic.Uint32) {
	for filled := uint(next.Add(1) - 1); filled < 1<<w.boxes; filled = uint(next.Add(1) - 1) {
		if bits.OnesCount(filled) != count {
			continue
		}
		w.solveCard(w.scratched(w.empty, filled))
		if w.scoredAt.earnsBonus && filled&w.scoredAt.filled != 0 {
			w.solveCard(w.scratched(w.scored, filled&^w.scoredAt.filled))
		}
		runtime.Gosched() // let a waiting turn be scored
	}
}

func (w *worker) scratched(card scoring.Card, boxes uint) scoring.Card {
	for place := range w.rules.Boxes {
		if boxes>>place&1 == 1 {
			card, _ = card.With(w.rules.Boxes[place].ID, 0) // any open box takes a 0
		}
	}
	return card
}

func (w *worker) solveCard(card scoring.Card) {
	p := positionOf(card)
	sums := w.sums[p.filled%uint(len(w.sums))]
	g := grid{len(sums), w.scratch}

	w.chooseBoxes(card, p, sums, g)
	for range rollsInATurn - 1 {
		w.roll(g)
		w.choose(g)
	}
	w.roll(g)

	row, keepingNothing := w.row(p), g.row(0)
	for sum := range row {
		row[sum] = keepingNothing[0]
	}
	for i, sum := range sums {
		row[sum] = keepingNothing[i]
	}
}

// anOrdinaryRoll stands for all that are not five alike, which are legal in the same boxes.
var anOrdinaryRoll = scoring.Dice{1, 2, 3, 4, 5}

// chooseBoxes gives each roll the value of its best box. A scratch never beats scoring the same box.
func (w *worker) chooseBoxes(card scoring.Card, p position, sums []int, g grid) {
	for i := range w.worths {
		w.worths[i] = w.worths[i][:0]
	}
	w.legal = w.appendOutcomes(w.legal[:0], card, anOrdinaryRoll)
	for i, dice := range w.rolls {
		best := g.row(len(w.larger) + i)
		clear(best)
		if p.filled&w.scoredAt.filled != 0 && dice.AllAlike() { // which may be a Joker
			w.asJokers = w.appendOutcomes(w.asJokers[:0], card, dice)
			for _, o := range w.asJokers {
				w.spare = w.appendWorth(w.spare[:0], p, sums, o)
				raise(best, w.spare)
			}
			continue
		}
		for _, box := range w.legal {
			number := w.ordinaryOf[i][box.place]
			if len(w.worths[number]) == 0 {
				w.worths[number] = w.appendWorth(w.worths[number], p, sums, w.ordinary[number])
			}
			raise(best, w.worths[number])
		}
	}
}

func (w *worker) appendOutcomes(outcomes []outcome, card scoring.Card, dice scoring.Dice) []outcome {
	w.options = card.AppendOptions(w.options[:0], dice)
	for _, o := range w.options {
		outcomes = append(outcomes, outcome{w.rules.Place(o.Box), o.Points, o.YahtzeeBonus / w.rules.Columns[0]})
	}
	return outcomes
}

// appendWorth appends, for each upper sum, what an outcome pays now plus what is then still to come.
func (w *worker) appendWorth(worth []value, p position, sums []int, o outcome) []value {
	scoresYahtzee := o.points > 0 && w.scoredAt == position{1 << o.place, true}
	toCome := w.row(position{p.filled | 1<<o.place, p.earnsBonus || scoresYahtzee})
	isUpper := w.rules.Boxes[o.place].IsUpper()
	for _, sum := range sums {
		points, next := o.points+o.bonus, sum
		if isUpper {
			next = min(sum+o.points, w.threshold)
			if sum < w.threshold && next == w.threshold {
				points += w.rules.UpperBonus
			}
		}
		worth = append(worth, value(points)*w.onePoint+toCome[next])
	}
	return worth
}
