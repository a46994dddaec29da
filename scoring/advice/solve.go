package advice

import (
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

	"dicepad/scoring"
)

const rollsInATurn = 3

// outcome is where a legal box leads.
type outcome struct {
	place      int
	points     int
	bonus      int // the Yahtzee bonus
	earnsBonus bool
}

// solver holds what the workers on one table share.
type solver struct {
	*table
	*lattice
	rules *scoring.Rules
	empty scoring.Card
	// onEmptyCard has each roll's outcome in every box. Only five alike depends on what the card holds.
	onEmptyCard [][]outcome
	sums        [1 << scoring.Faces][]int // by which upper boxes are filled
}

// solve works backwards from the full card to those with fewest boxes filled.
func solve(empty scoring.Card, fewest int) *table {
	s := &solver{table: newTable(empty), lattice: theLattice(), rules: empty.Rules(), empty: empty}
	for _, dice := range s.rolls {
		s.onEmptyCard = append(s.onEmptyCard, outcomesOf(empty, dice))
	}
	for filled := range s.sums {
		s.sums[filled] = sumsThatMatter(s.rules, filled)
	}

	workers := make([]*worker, runtime.GOMAXPROCS(0))
	for i := range workers {
		workers[i] = &worker{solver: s, scratch: make([]value, len(s.smaller)*(s.threshold+1))}
	}
	// A position depends only on those with one more box filled, so each layer can be shared out.
	for count := s.boxes - 1; count >= fewest; count-- {
		var layer sync.WaitGroup
		var next atomic.Uint32
		for _, w := range workers {
			layer.Go(func() {
				for filled := uint(next.Add(1) - 1); filled < 1<<s.boxes; filled = uint(next.Add(1) - 1) {
					if bits.OnesCount(filled) == count {
						w.solveBoxes(filled)
						runtime.Gosched() // let a waiting turn be scored
					}
				}
			})
		}
		layer.Wait()
	}
	return s.table
}

func outcomesOf(card scoring.Card, dice scoring.Dice) (outcomes []outcome) {
	before := positionOf(card)
	for _, option := range card.Options(dice) {
		next, _, _ := card.Play(scoring.Move{Dice: dice, Box: option.Box})
		after := positionOf(next)
		place := bits.TrailingZeros(after.filled ^ before.filled)
		outcomes = append(outcomes, outcome{place, option.Points, option.YahtzeeBonus, after.earnsBonus})
	}
	return outcomes
}

// sumsThatMatter lists the upper sums that some filled boxes can make, and from which
// the bonus is still open. The threshold comes first, and stands for all the others:
// once the bonus is won or out of reach, the sum has no bearing on what is to come.
func sumsThatMatter(rules *scoring.Rules, filled int) []int {
	reachable, mostToCome := map[int]bool{0: true}, 0
	for place := range scoring.Faces {
		next, most := map[int]bool{}, 0
		for points := range rules.UpperThreshold {
			if rules.Boxes[place].CanHold(points) {
				most = points
				for sum := range reachable {
					next[sum+points] = true
				}
			}
		}
		if filled>>place&1 == 1 {
			reachable = next
		} else {
			mostToCome += most
		}
	}
	sums := []int{rules.UpperThreshold}
	for sum := max(0, rules.UpperThreshold-mostToCome); sum < rules.UpperThreshold; sum++ {
		if reachable[sum] {
			sums = append(sums, sum)
		}
	}
	return sums
}

// worker solves one position at a time, for all its upper sums together.
type worker struct {
	*solver
	scratch []value
	// worths remembers what each box and points are worth in the position at hand, since many rolls share them.
	worths [16][64][]value
}

func (w *worker) solveBoxes(filled uint) {
	w.solveCard(w.scratched(w.empty, filled))
	if card := withYahtzee(w.empty); card.EarnsYahtzeeBonus() && positionOf(card).filled&filled != 0 {
		w.solveCard(w.scratched(card, filled&^positionOf(card).filled))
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

// chooseBoxes gives each roll the value of its best box. A scratch never beats scoring the same box.
func (w *worker) chooseBoxes(card scoring.Card, p position, sums []int, g grid) {
	for place := range w.worths {
		for points := range w.worths[place] {
			w.worths[place][points] = w.worths[place][points][:0]
		}
	}
	for i, dice := range w.rolls {
		best := g.row(len(w.larger) + i)
		clear(best)
		if dice.FiveAlike() {
			for _, o := range outcomesOf(card, dice) {
				raise(best, w.appendWorth(nil, p, sums, o))
			}
			continue
		}
		for _, o := range w.onEmptyCard[i] {
			if p.filled>>o.place&1 == 0 {
				worth := &w.worths[o.place][o.points]
				if o.earnsBonus = p.earnsBonus; len(*worth) == 0 {
					*worth = w.appendWorth(*worth, p, sums, o)
				}
				raise(best, *worth)
			}
		}
	}
}

// appendWorth appends, for each upper sum, what an outcome pays now plus what is then still to come.
func (w *worker) appendWorth(worth []value, p position, sums []int, o outcome) []value {
	toCome := w.row(position{p.filled | 1<<o.place, o.earnsBonus})
	for _, sum := range sums {
		points, next := o.points+o.bonus, sum
		if w.rules.Boxes[o.place].IsUpper() {
			if next = min(sum+o.points, w.threshold); sum < w.threshold && next == w.threshold {
				points += w.rules.UpperBonus
			}
		}
		worth = append(worth, value(points)*onePoint+toCome[next])
	}
	return worth
}
