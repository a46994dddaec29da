package advice

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"dicepad/scoring"
)

func TestATableIsSolvedOnceHoweverManyAsk(t *testing.T) {
	const askers = 8
	var asked, answered sync.WaitGroup
	var solves atomic.Int32
	c := &cache{solve: func(scoring.Card) *table {
		solves.Add(1)
		asked.Wait() // so that the others come while it is being solved
		time.Sleep(10 * time.Millisecond)
		return &table{}
	}}
	asked.Add(askers)
	for range askers {
		answered.Go(func() {
			asked.Done()
			c.tableFor(scoring.DefaultRules().EmptyCard())
		})
	}
	answered.Wait()
	c.tableFor(scoring.DefaultRules().EmptyCard())
	if solves.Load() != 1 {
		t.Errorf("it was solved %d times", solves.Load())
	}
}
