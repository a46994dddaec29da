package advice

import (
	"slices"
	"sync"

	"dicepad/scoring"
)

// keep is some dice that are held back, as a count of each face. A keep of five is a whole roll.
type keep [scoring.Faces]uint8

// lattice numbers the 462 keeps, smallest first, and links those that differ by one die.
// Working along the links shares the work of every way of keeping dice from every roll.
type lattice struct {
	larger  [][scoring.Faces]int // for each keep but the rolls: the keep with one more die of each face
	smaller [][]int              // for each keep: those with one die fewer
	rolls   []scoring.Dice       // the keeps from len(larger) on
}

var theLattice = sync.OnceValue(func() *lattice {
	l := &lattice{smaller: [][]int{nil}}
	keeps, numbers := []keep{{}}, map[keep]int{}
	for number := 0; number < len(keeps); number++ {
		if dice := keeps[number].dice(); len(dice) == diceCount {
			l.rolls = append(l.rolls, scoring.Dice(append(dice, 0)))
			continue
		}
		var links [scoring.Faces]int
		for face := range links {
			next := keeps[number]
			next[face]++
			if numbers[next] == 0 {
				numbers[next] = len(keeps)
				keeps = append(keeps, next)
				l.smaller = append(l.smaller, nil)
			}
			links[face] = numbers[next]
			l.smaller[links[face]] = append(l.smaller[links[face]], number)
		}
		l.larger = append(l.larger, links)
	}
	return l
})

func (k keep) dice() (faces []int) {
	for face, count := range k {
		for range count {
			faces = append(faces, face+1)
		}
	}
	return faces
}

// grid holds a value for each keep and each upper sum in question. The sums of a
// keep lie side by side, so that every step is a short loop over all of them.
type grid struct {
	width  int
	values []value
}

func (g grid) row(keep int) []value { return g.values[keep*g.width:][:g.width] }

// roll gives each keep the mean of the rolls that it can lead to, one die at a time.
func (l *lattice) roll(g grid) {
	for number := range slices.Backward(l.larger) {
		mean, links := g.row(number), &l.larger[number]
		n := len(mean)
		a, b, c := g.row(links[0])[:n], g.row(links[1])[:n], g.row(links[2])[:n]
		d, e, f := g.row(links[3])[:n], g.row(links[4])[:n], g.row(links[5])[:n]
		for i := range mean {
			sum := uint64(a[i]) + uint64(b[i]) + uint64(c[i]) + uint64(d[i]) + uint64(e[i]) + uint64(f[i])
			mean[i] = value((sum + scoring.Faces/2) / scoring.Faces)
		}
	}
}

// choose gives each keep, and so each roll, the value of the best keep within it.
func (l *lattice) choose(g grid) {
	for number, smaller := range l.smaller {
		best := g.row(number)
		for _, other := range smaller {
			raise(best, g.row(other))
		}
	}
}

func raise(best, other []value) {
	other = other[:len(best)]
	for i := range best {
		best[i] = max(best[i], other[i])
	}
}
