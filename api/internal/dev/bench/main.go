// Command bench measures the real binary. It builds dicepad, and sends traffic
// only to the servers that it starts itself, on loopback.
// Run it from the project's root, on Linux. With a commit, it measures that one too, side by side:
//
//	go run ./api/internal/dev/bench turns|history|fairness [COMMIT]
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"time"
)

// timeLimit ends a run whatever happens.
const timeLimit = 20 * time.Minute

// lab is one build of dicepad, and its scratch folder.
type lab struct {
	ctx    context.Context
	name   string
	folder string
}

// A benchmark gets this tree's lab, and then that of the commit, if one was named.
var benchmarks = map[string]func([]lab) error{"turns": benchTurns, "history": benchHistory, "fairness": benchFairness}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || len(os.Args) > 3 || benchmarks[os.Args[1]] == nil {
		log.Fatal("usage: go run ./api/internal/dev/bench turns|history|fairness [COMMIT]")
	}
	if err := run(benchmarks[os.Args[1]], os.Args[2:]); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(benchmark func([]lab) error, commits []string) error {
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
	var labs []lab
	for _, name := range append([]string{thisTree}, commits...) {
		l := lab{ctx: ctx, name: name}
		if l.folder, err = filepath.Abs(filepath.Join(folder, fmt.Sprint(len(labs)))); err != nil {
			return err
		}
		if err := l.build(); err != nil {
			return err
		}
		labs = append(labs, l)
	}
	return benchmark(labs)
}

const thisTree = "this tree"

func (l lab) binary() string { return filepath.Join(l.folder, "dicepad") }

func (l lab) build() error {
	built := l.binary() + ".built"
	steps := [][]string{{"go", "build", "-o", built, "."}}
	if source := filepath.Join(l.folder, "source"); l.name != thisTree {
		steps = [][]string{
			{"git", "clone", "--quiet", "--no-checkout", ".", source},
			{"git", "-C", source, "checkout", "--quiet", l.name},
			{"go", "build", "-C", source, "-o", built, "."},
		}
	}
	// A plain copy, as users have. Linux caches the linker's own file in larger pieces, which all count as resident.
	for _, step := range append(steps, []string{"cp", built, l.binary()}) {
		if output, err := exec.CommandContext(l.ctx, step[0], step[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("building %s: %w\n%s", l.name, err, output)
		}
	}
	return nil
}

func median[T cmp.Ordered](values []T) T { return percentile(values, 50) }

func percentile[T cmp.Ordered](values []T, percent int) T {
	return slices.Sorted(slices.Values(values))[len(values)*percent/100]
}
