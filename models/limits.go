package models

import (
	"context"
	"errors"
	"math"

	"dicepad/models/internal/engine"
	"dicepad/models/internal/fair"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// What one household may take of a server: so many rows, and a share of the work.

// quota bounds the rows that one household can have in a table.
type quota struct {
	table   string
	reached func(most int) locale.Message
	most    int // 0 is no bound
}

type caps struct{ keys, players, games quota }

func capsOf(keys, players, games int) caps {
	return caps{
		keys:    quota{"access_keys", func(most int) locale.Message { return locale.Say("cap.keys", most) }, keys},
		players: quota{"players", func(most int) locale.Message { return locale.Say("cap.players", most) }, players},
		games:   quota{"games", func(most int) locale.Message { return locale.Say("cap.games", most) }, games},
	}
}

var (
	homeCaps = capsOf(10_000, 0, 0)
	// Anyone can sign up, so such a household cannot be left to fill the disk.
	signedUpCaps = capsOf(10_000, 1_000, 50_000)
)

var rulesQuota = quota{"rule_sets", func(most int) locale.Message { return locale.Say("cap.rules", most) }, 100}

var invitationsQuota = quota{
	"invitations", func(most int) locale.Message { return locale.Say("cap.invitations", most) }, 100,
}

// forRole leaves owners some room beyond the cap, so that a play key which fills it cannot lock them out.
func (q quota) forRole(role Role) quota {
	const spare = 100
	if role == Owner && q.most > 0 {
		q.most += spare
	}
	return q
}

func (row householdRow) caps() caps {
	if row.Home {
		return homeCaps
	}
	return signedUpCaps
}

// makeRoom accounts for one more row, unless the household has reached its cap.
func (tx *txn) makeRoom(q quota) error {
	if q.most == 0 {
		return nil
	}
	return q.check(tx.next(q.table, "COUNT(*)") + 1)
}

// next returns an aggregate that rises by one with each new row. It asks the database once in
// a transaction, since an import stores its new rows together. The household must be locked.
func (tx *txn) next(table, aggregate string) int {
	value, known := tx.counts[table+aggregate]
	if !known {
		tx.run(tx.own().Table(table).Select(aggregate).Find(&value))
	}
	tx.counts[table+aggregate] = value + 1
	return value
}

func (q quota) check(count int) error {
	if q.most != 0 && count > q.most {
		return problem.Conflict.With(q.reached(q.most))
	}
	return nil
}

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
