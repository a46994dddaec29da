package models

import (
	"context"
	"errors"
	"math"

	"dicepad/models/internal/engine"
	"dicepad/models/internal/fair"
)

// Job is a kind of work at which households take turns, as they do at the engine's writer.
type Job int

// The kinds of work.
const (
	// Importing is reading a file and storing its games.
	Importing Job = iota
	// Solving is asking for advice under house rules.
	Solving
	// Listing is reading and encoding a page that may be large.
	Listing
	reading
	readingHistory
	changingPlayers
)

type shares map[Job]*fair.Gate

func newShares() shares {
	// Two connections are left to the lookups of keys and to the health check.
	const readers, unbounded = engine.Readers - 2, math.MaxInt
	return shares{
		reading: fair.NewGate(readers, readers/2),
		// These bound the memory and the processor time of jobs that go through whole histories.
		readingHistory: fair.NewGate(4, 1),
		Importing:      fair.NewGate(2, 1),
		// These only bound a household's share. Their steps wait at the solver, the readers or the writer.
		Solving:         fair.NewGate(unbounded, 1),
		Listing:         fair.NewGate(unbounded, 1),
		changingPlayers: fair.NewGate(unbounded, 1),
	}
}

// AwaitTurn returns once it is the household's turn at a job, which lasts until leave is called.
func (s Scope) AwaitTurn(ctx context.Context, job Job) (leave func(), err error) {
	leave, err = s.store.shares[job].Enter(ctx, s.household)
	if errors.Is(err, fair.ErrCrowded) {
		return nil, unavailable(err)
	}
	return leave, err
}

func (s Scope) inTurn(ctx context.Context, job Job, work func() error) error {
	leave, err := s.AwaitTurn(ctx, job)
	if err != nil {
		return err
	}
	defer leave()
	return work()
}
