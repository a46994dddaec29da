package advice

import (
	"slices"
	"sync"
	"sync/atomic"

	"dicepad/scoring"
)

const rollsInATurn = 3

// outcome is what a roll writes in a box.
type outcome struct {
	place  int
	points int
	bonus  int // the Yahtzee bonus, not yet multiplied
}

// solver holds what the workers on one table share.
type solver struct {
	*table
	*lattice
	rules *scoring.Rules
	empty scoring.Card
	// scored is the empty card with a Yahtzee in its box, and scoredAt its position.
	scored   scoring.Card
	scoredAt position
	// ordinary has each outcome of an ordinary roll once, since many rolls share them.
	// Only five alike depends on what the card holds.
	ordinary   []outcome
	ordinaryOf [][]int                   // by roll and box: a place in ordinary
	sums       [1 << scoring.Faces][]int // by which upper boxes are filled
}

func newSolver(empty scoring.Card) *solver {
	s := &solver{table: newTable(empty), lattice: theLattice(), rules: empty.Rules(), empty: empty}
	s.scored = withYahtzee(empty)
	s.scoredAt = positionOf(s.scored)
	for _, dice := range s.rolls {
		numbers := make([]int, s.boxes)
		for place := range numbers {
			o := outcome{place: place, points: s.rules.Boxes[place].Pays(dice)}
			if !slices.Contains(s.ordinary, o) {
				s.ordinary = append(s.ordinary, o)
			}
			numbers[place] = slices.Index(s.ordinary, o)
		}
		s.ordinaryOf = append(s.ordinaryOf, numbers)
	}
	for filled := range s.sums {
		s.sums[filled] = sumsThatMatter(s.rules, filled)
	}
	return s
}

// solve works backwards from the full card to those with fewest boxes filled.
func solve(empty scoring.Card, fewest, workerCount int) *table {
	s := newSolver(empty)
	workers := make([]*worker, workerCount)
	for i := range workers {
		workers[i] = &worker{
			solver:  s,
			scratch: make([]value, len(s.smaller)*(s.threshold+1)),
			worths:  make([][]value, len(s.ordinary)),
		}
	}
	// A position depends only on those with one more box filled, so each layer can be shared out.
	for count := s.boxes - 1; count >= fewest; count-- {
		var layer sync.WaitGroup
		var next atomic.Uint32
		for _, w := range workers {
			layer.Go(func() { w.solveLayer(count, &next) })
		}
		layer.Wait()
	}
	return s.table
}

// sumsThatMatter lists the upper sums that some filled boxes can make, and from which
// the bonus is still open. The threshold comes first, and stands for all the others:
// once the bonus is won or out of reach, the sum has no bearing on what is to come.
func sumsThatMatter(rules *scoring.Rules, filled int) []int {
	reachable, mostToCome := map[int]bool{0: true}, 0
	for place := range scoring.Faces {
		values := rules.Boxes[place].Values()
		if filled>>place&1 == 0 {
			mostToCome += slices.Max(values)
			continue
		}
		next := map[int]bool{}
		for sum := range reachable {
			for _, points := range values {
				next[sum+points] = true
			}
		}
		reachable = next
	}
	sums := []int{rules.UpperThreshold}
	for sum := max(0, rules.UpperThreshold-mostToCome); sum < rules.UpperThreshold; sum++ {
		if reachable[sum] {
			sums = append(sums, sum)
		}
	}
	return sums
}
