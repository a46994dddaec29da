package fair

import (
	"context"
	"sync"
)

// Gate hands some places out in rotation. No household may hold more than its share of them.
type Gate struct {
	share int

	mu      sync.Mutex
	free    int
	held    map[string]int
	waiting Queue[*visitor]
}

type visitor struct {
	household string
	admitted  chan struct{}
}

// NewGate returns a Gate with all its places free.
func NewGate(places, share int) *Gate {
	return &Gate{share: share, free: places, held: map[string]int{}}
}

// Enter waits for a place. It fails with ErrCrowded, or when ctx ends.
func (g *Gate) Enter(ctx context.Context, household string) (leave func(), err error) {
	v, leave := &visitor{household, make(chan struct{})}, func() { g.leave(household) }
	g.mu.Lock()
	err = g.waiting.Push(household, v)
	g.admit()
	g.mu.Unlock()
	if err != nil {
		return nil, err
	}
	select {
	case <-v.admitted:
		return leave, nil
	case <-ctx.Done():
	}
	g.mu.Lock()
	wasWaiting := g.waiting.remove(household, v)
	g.mu.Unlock()
	if !wasWaiting {
		leave()
	}
	return nil, ctx.Err()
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

func (g *Gate) admit() {
	if g.free == 0 {
		return
	}
	if v, found := g.waiting.popIf(func(household string) bool { return g.held[household] < g.share }); found {
		g.free--
		g.held[v.household]++
		close(v.admitted)
	}
}
