// Command bench measures the real binary. It builds dicepad, and sends traffic
// only to the servers that it starts itself, on loopback. Run it from the
// project's root, on Linux:
//
//	go run ./api/internal/bench turns
//	go run ./api/internal/bench release
//	go run ./api/internal/bench history
//	go run ./api/internal/bench fairness
//	go run ./api/internal/bench round-trip
//	go run ./api/internal/bench costly-json
//	go run ./api/internal/bench costly-sheets
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"time"
)

// timeLimit ends a run whatever happens.
const timeLimit = 20 * time.Minute

// lab is the scratch folder and the binary of one run.
type lab struct {
	ctx    context.Context
	folder string
	binary string
}

var benchmarks = map[string]func(lab) error{
	"turns":         benchTurns,
	"release":       benchRelease,
	"history":       benchHistory,
	"fairness":      benchFairness,
	"round-trip":    benchRoundTrip,
	"costly-json":   benchCostlyJSON,
	"costly-sheets": benchCostlySheets,
}

func main() {
	if len(os.Args) == 3 && os.Args[1] == "bare" { // started by benchTurns
		log.Fatal(serveBare(os.Args[2]))
	}
	if len(os.Args) != 2 || benchmarks[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: go run ./api/internal/bench", slices.Sorted(maps.Keys(benchmarks)))
		os.Exit(2)
	}
	if err := run(benchmarks[os.Args[1]]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(benchmark func(lab) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	// Not in the system's temporary folder, which may be in memory and so make syncing free.
	folder, err := os.MkdirTemp(".", ".bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	l := lab{ctx: ctx, folder: folder, binary: filepath.Join(folder, "dicepad")}
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", l.binary, "dicepad").CombinedOutput(); err != nil {
		return fmt.Errorf("building dicepad: %w\n%s", err, output)
	}
	return benchmark(l)
}

func median[T cmp.Ordered](values []T) T { return percentile(values, 50) }

func percentile[T cmp.Ordered](values []T, percent int) T {
	return slices.Sorted(slices.Values(values))[len(values)*percent/100]
}
