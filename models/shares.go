package models

import (
	"context"
	"errors"
	"math"

	"dicepad/models/internal/engine"
	"dicepad/models/internal/fair"
)

// shares are what households take turns at, beside the engine's writer.
type shares struct {
	// readers leaves two connections to the lookups of keys and to the health check.
	readers *fair.Gate
	// histories and imports bound the memory and the processor time of jobs that go through whole histories.
	histories, imports *fair.Gate
	// These keep a household to one at a time. The solver has a line of its own, and batches go through the writer's.
	solves, playerChanges *fair.Gate
}

func newShares() shares {
	const readers = engine.Readers - 2
	return shares{
		readers:       fair.NewGate(readers, readers/2),
		histories:     fair.NewGate(4, 1),
		imports:       fair.NewGate(2, 1),
		solves:        fair.NewGate(math.MaxInt, 1),
		playerChanges: fair.NewGate(math.MaxInt, 1),
	}
}

// inTurn does some work once it is the household's turn.
func (s Scope) inTurn(ctx context.Context, gate *fair.Gate, work func() error) error {
	leave, err := gate.Enter(ctx, s.household)
	if errors.Is(err, fair.ErrCrowded) {
		return unavailable(err)
	} else if err != nil {
		return err
	}
	defer leave()
	return work()
}

// InImportTurn does the work of an import in the household's turn.
func (s Scope) InImportTurn(ctx context.Context, work func() error) error {
	return s.inTurn(ctx, s.store.shares.imports, work)
}

// InSolverTurn does work that may have an advice table solved, in the household's turn.
func (s Scope) InSolverTurn(ctx context.Context, work func() error) error {
	return s.inTurn(ctx, s.store.shares.solves, work)
}
