// Command bench measures the real binary. It builds dicepad, and sends traffic
// only to the servers that it starts itself, on loopback.
// Run it from the project's root, on Linux. With no argument, it lists its benchmarks:
//
//	go run ./api/internal/bench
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
	name   string
	folder string
	binary string
}

var benchmarks = map[string]func(lab) error{
	"turns":         benchTurns,
	"release":       benchRelease,
	"upgrade":       benchUpgrade,
	"history":       benchHistory,
	"fairness":      benchFairness,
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
	l, err := lab{ctx: ctx, folder: folder}.build("this tree", ".")
	if err != nil {
		return err
	}
	return benchmark(l)
}

// build returns a lab of its own for the binary of a source folder.
func (l lab) build(name, source string, env ...string) (lab, error) {
	folder, err := filepath.Abs(filepath.Join(l.folder, name))
	if err != nil {
		return l, err
	}
	other := lab{ctx: l.ctx, name: name, folder: folder, binary: filepath.Join(folder, "dicepad")}
	compile := exec.CommandContext(l.ctx, "go", "build", "-C", source, "-o", other.binary+".built", ".")
	compile.Env = append(os.Environ(), env...)
	if output, err := compile.CombinedOutput(); err != nil {
		return l, fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	// A plain copy, as users have. Linux caches the linker's own file in larger pieces, which all count as resident.
	content, err := os.ReadFile(other.binary + ".built")
	return other, cmp.Or(err, os.WriteFile(other.binary, content, 0o700))
}

func median[T cmp.Ordered](values []T) T { return percentile(values, 50) }

func percentile[T cmp.Ordered](values []T, percent int) T {
	return slices.Sorted(slices.Values(values))[len(values)*percent/100]
}
