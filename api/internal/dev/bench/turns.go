package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"slices"
	"time"
)

const runLength = time.Second

// load is one way of putting a server to work.
type load struct {
	name    string
	clients []server
	streams int // on each game

	rates, medians, p99s []float64 // of each run so far
}

func newLoad(name string, s server, clients, streams int) *load {
	return &load{name: name, clients: slices.Repeat([]server{s}, clients), streams: streams}
}

// benchTurns measures scoring under load. With DICEPAD_TEST_POSTGRES set, it measures how that grows there.
func benchTurns(builds []build) {
	if db := os.Getenv("DICEPAD_TEST_POSTGRES"); db != "" {
		builds[0].measureGrowth(db)
		return
	}
	fmt.Println("Filling databases with 1,000 and 100,000 games…")
	var loads []*load
	for _, b := range builds {
		s := b.serveFilled(1_000)
		defer s.stop()
		loads = append(loads, newLoad(b.name, s, 64, 0), newLoad(b.name+", one client", s, 1, 0))
	}
	usual, large := loads[0].clients[0], builds[0].serveFilled(100_000)
	defer large.stop()
	time.Sleep(2 * time.Second)
	fmt.Printf("Idle on the larger, the server has %.1f MB.\n", large.megabytes("VmRSS"))
	loads = append(loads, newLoad("100,000 games", large, 64, 0), newLoad("four streams a game", usual, 64, 4))
	interleave(loads, 24)
}

// measureGrowth compares one client with eight, each in a household of its own, on a disk that takes 10 ms to flush.
func (b build) measureGrowth(db string) {
	address := must(url.Parse(db))
	address.RawQuery += "&commit_delay=10000&commit_siblings=0"
	var keys []string
	for range 8 { // a server takes only a few sign-ups at once
		s := b.serve(address.String())
		keys = append(keys, s.signUp("One of eight").key)
		s.stop()
	}
	s := b.serve(address.String())
	defer s.stop()
	eight := newLoad("eight households", s, len(keys), 0)
	for i, key := range keys {
		eight.clients[i].key = key
	}
	interleave([]*load{newLoad("one client", s, 1, 0), eight}, 9)
}

// interleave runs the loads in turn, so that a slow spell of the machine falls on
// all alike. Each round starts with another of them. It prints the medians.
func interleave(loads []*load, rounds int) {
	for round := range rounds {
		for n := range loads {
			loads[(round+n)%len(loads)].run()
		}
	}
	fmt.Printf("\n%-26s %8s %10s %10s   %s\n", "", "turns/s", "median ms", "p99 ms", "slowest and quickest run")
	for _, l := range loads {
		fmt.Printf("%-26s %8.0f %10.2f %10.2f   %.0f to %.0f\n",
			l.name, median(l.rates), median(l.medians), median(l.p99s), slices.Min(l.rates), slices.Max(l.rates))
	}
}

// run has each client play game after game, without pause.
func (l *load) run() {
	var scripts []script
	for seed := range l.clients {
		scripts = append(scripts, newScript(seed))
	}
	times, start := make([][]float64, len(l.clients)), time.Now()
	until, cancel := context.WithTimeout(run, runLength)
	defer cancel()
	together(len(l.clients), func(i int) {
		l.clients[i].play(until, scripts[i], l.streams, func(took float64) { times[i] = append(times[i], took) })
	})
	took, all := time.Since(start), slices.Concat(times...)
	l.rates = append(l.rates, float64(len(all))/took.Seconds())
	l.medians, l.p99s = append(l.medians, median(all)), append(l.p99s, percentile(all, 99))
}
