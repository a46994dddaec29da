// Package fair has households take turns at whatever they share. Each waits in a line of its
// own, and the lines are served in rotation. So however much one asks for, another waits for one step of it.
package fair

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// MaxWaiting bounds a household's line.
const MaxWaiting = 1024

// ErrCrowded turns a household away whose line is full. It leaves room for all the others.
var ErrCrowded = errors.New("too much of one household's work is waiting")

// Gate hands some places out in rotation. No household may hold more than its share of them.
type Gate struct {
	share int

	mu       sync.Mutex
	free     int
	held     map[string]int
	lines    map[string][]ticket
	rotation []string // the households that have a line, the next one first
}

// A ticket is closed when its holder is admitted.
type ticket chan struct{}

// NewGate returns a Gate with all its places free.
func NewGate(places, share int) *Gate {
	return &Gate{share: share, free: places, held: map[string]int{}, lines: map[string][]ticket{}}
}

// Enter waits for a place. It fails with ErrCrowded, or when ctx ends.
func (g *Gate) Enter(ctx context.Context, household string) (leave func(), err error) {
	admitted, leave := make(ticket), func() { g.leave(household) }
	if err := g.join(household, admitted); err != nil {
		return nil, err
	}
	select {
	case <-admitted:
		return leave, nil
	case <-ctx.Done():
	}
	g.mu.Lock()
	wasWaiting := g.remove(household, admitted)
	g.mu.Unlock()
	if !wasWaiting {
		leave()
	}
	return nil, ctx.Err()
}

// Waiting counts those who are in any line.
func (g *Gate) Waiting() (count int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, household := range g.rotation {
		count += len(g.lines[household])
	}
	return count
}

func (g *Gate) join(household string, t ticket) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch len(g.lines[household]) {
	case MaxWaiting:
		return ErrCrowded
	case 0:
		g.rotation = append(g.rotation, household)
	}
	g.lines[household] = append(g.lines[household], t)
	g.admit()
	return nil
}

func (g *Gate) leave(household string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.free++
	if g.held[household]--; g.held[household] == 0 {
		delete(g.held, household)
	}
	g.admit()
}

// admit gives a free place to the line whose turn it is, which then goes last.
func (g *Gate) admit() {
	turn := slices.IndexFunc(g.rotation, func(household string) bool { return g.held[household] < g.share })
	if g.free == 0 || turn < 0 {
		return
	}
	household := g.rotation[turn]
	g.rotation = append(slices.Delete(g.rotation, turn, turn+1), household)
	g.free--
	g.held[household]++
	close(g.lines[household][0])
	g.remove(household, g.lines[household][0])
}

// remove reports whether the ticket was still waiting.
func (g *Gate) remove(household string, t ticket) bool {
	line := g.lines[household]
	place := slices.Index(line, t)
	if place < 0 {
		return false
	}
	if g.lines[household] = slices.Delete(line, place, place+1); len(line) == 1 {
		delete(g.lines, household)
		g.rotation = slices.DeleteFunc(g.rotation, func(other string) bool { return other == household })
	}
	return true
}
