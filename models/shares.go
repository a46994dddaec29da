package models

import (
	"context"
	"errors"
	"math"

	"dicepad/models/internal/engine"
	"dicepad/models/internal/fair"
)

// Job is a kind of work of which each household gets only a share, so that none can hold the others up.
type Job int

// The kinds of work.
const (
	// Importing is reading a file and storing its games.
	Importing Job = iota
	// Solving is asking for advice under house rules.
	Solving
	// Listing is going through a history, for a page of games or for figures.
	Listing
	// reading is any use of a connection for reading.
	reading
)

type shares map[Job]*fair.Gate

func newShares() shares {
	const readers = engine.Readers - 2 // two are left to the lookups of keys and to the health check
	return shares{
		reading:   fair.NewGate(readers, readers/2),
		Listing:   fair.NewGate(4, 1),
		Importing: fair.NewGate(2, 1),
		Solving:   fair.NewGate(math.MaxInt, 1), // the solver itself takes one at a time
	}
}

// AwaitShare returns once the household may do a job, which lasts until leave is called.
func (s Scope) AwaitShare(ctx context.Context, job Job) (leave func(), err error) {
	leave, err = s.store.shares[job].Enter(ctx, s.household)
	if errors.Is(err, fair.ErrCrowded) {
		return nil, engine.Outage(err)
	}
	return leave, err
}
