// Package fair has households take turns at whatever they share. Each waits in a line of its
// own, and the lines are served in rotation. So however much one asks for, another waits for one step of it.
package fair

import (
	"errors"
	"slices"
)

// MaxWaiting bounds a household's line.
const MaxWaiting = 1024

// ErrCrowded turns a household away whose line is full. It leaves room for all the others.
var ErrCrowded = errors.New("too much of one household's work is waiting")

// Queue is a line for each household. It needs a lock around it.
type Queue[T comparable] struct {
	lines    map[string][]T
	rotation []string // the households that have a line, the next one first
}

// Push adds to the end of a household's line.
func (q *Queue[T]) Push(household string, item T) error {
	line := q.lines[household]
	switch {
	case len(line) >= MaxWaiting:
		return ErrCrowded
	case q.lines == nil:
		q.lines = map[string][]T{}
	}
	if len(line) == 0 {
		q.rotation = append(q.rotation, household)
	}
	q.lines[household] = append(line, item)
	return nil
}

// Pop takes from the line whose turn it is, which then goes last.
func (q *Queue[T]) Pop() (item T, found bool) {
	return q.popIf(func(string) bool { return true })
}

func (q *Queue[T]) popIf(mayGo func(household string) bool) (item T, found bool) {
	place := slices.IndexFunc(q.rotation, mayGo)
	if place < 0 {
		return item, false
	}
	household := q.rotation[place]
	q.rotation = append(slices.Delete(q.rotation, place, place+1), household)
	item = q.lines[household][0]
	q.remove(household, item)
	return item, true
}

// remove reports whether the item was still waiting.
func (q *Queue[T]) remove(household string, item T) bool {
	line := q.lines[household]
	place := slices.Index(line, item)
	if place < 0 {
		return false
	}
	if q.lines[household] = slices.Delete(line, place, place+1); len(line) == 1 {
		delete(q.lines, household)
		q.rotation = slices.DeleteFunc(q.rotation, func(other string) bool { return other == household })
	}
	return true
}

// Waiting is the length of a household's line.
func (q *Queue[T]) Waiting(household string) int { return len(q.lines[household]) }
