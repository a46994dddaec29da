// Command bench measures the real binary. It builds dicepad, and sends traffic
// only to the servers that it starts itself, on loopback.
// Run it from the project's root, on Linux. With a commit, it measures that one too, side by side:
//
//	go run ./api/internal/dev/bench turns|history|fairness [COMMIT]
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"
)

// timeLimit ends a run whatever happens.
const timeLimit = 20 * time.Minute

// Every server and every request ends with the run.
var (
	untilCtrlC, _ = signal.NotifyContext(context.Background(), os.Interrupt)
	run, fail     = context.WithCancelCause(untilCtrlC)
)

// A benchmark gets this tree's build, and then that of the commit, if one was named.
var benchmarks = map[string]func([]build){"turns": benchTurns, "history": benchHistory, "fairness": benchFairness}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || len(os.Args) > 3 || benchmarks[os.Args[1]] == nil {
		log.Fatal("usage: go run ./api/internal/dev/bench turns|history|fairness [COMMIT]")
	}
	time.AfterFunc(timeLimit, func() { fail(errors.New("the time is up")) })
	var measuring sync.WaitGroup
	measuring.Go(func() {
		// Not in the system's temporary folder, which may be in memory and so make syncing free.
		folder := must(filepath.Abs(must(os.MkdirTemp(".", ".bench-"))))
		defer os.RemoveAll(folder)
		builds := []build{newBuild(thisTree, filepath.Join(folder, "ours"))}
		for _, commit := range os.Args[2:] {
			builds = append(builds, newBuild(commit, filepath.Join(folder, "theirs")))
		}
		benchmarks[os.Args[1]](builds)
	})
	measuring.Wait()
	if err := context.Cause(run); err != nil {
		log.Fatal("bench: ", err)
	}
}

// check ends the run at any error. Like a test's Fatal, it ends its goroutine, whose deferred calls then clean up.
func check(err error) {
	if err != nil {
		fail(err)
		runtime.Goexit()
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// together has some clients work side by side, and waits for them.
func together(clients int, work func(client int)) {
	var working sync.WaitGroup
	for client := range clients {
		working.Go(func() { work(client) })
	}
	working.Wait()
	check(run.Err())
}

// timed returns the milliseconds that some work takes.
func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds() * 1000
}

func median(values []float64) float64 { return percentile(values, 50) }

func percentile(values []float64, percent int) float64 {
	return slices.Sorted(slices.Values(values))[len(values)*percent/100]
}
