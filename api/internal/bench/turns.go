package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"
)

const (
	runLength = time.Second
	clients   = 64
)

// benchTurns measures scoring under load, against a bare route and at two sizes of history.
func benchTurns(l lab) error {
	fmt.Println("Filling databases with 1,000 and 100,000 games…")
	small, err := l.serveFilled(1_000)
	if err != nil {
		return err
	}
	defer small.stop()
	large, err := l.serveFilled(100_000)
	if err != nil {
		return err
	}
	defer large.stop()
	time.Sleep(2 * time.Second)
	idle, err := large.megabytes("VmRSS")
	if err != nil {
		return err
	}
	own, err := large.megabytes("RssAnon")
	if err != nil {
		return err
	}
	bare, err := l.serveBareCopy(small)
	if err != nil {
		return err
	}
	defer bare.stop()

	results, err := interleave([]load{
		{"bare route", bare, clients, 0},
		{"1,000 games", small, clients, 0},
		{"100,000 games", large, clients, 0},
		{"four streams on each game", small, clients, 4},
		{"one client", small, 1, 0},
	}, 25)
	if err != nil {
		return err
	}
	yardstick, usual, manyGames, watched := results[0], results[1], results[2], results[3]
	fmt.Printf("\nof the bare route's rate   %6.1f%%  (target: 20%% or more)\n", 100*usual.rate/yardstick.rate)
	fmt.Printf("p99 over the median        %6.2f   (under 5)\n", float64(usual.p99)/float64(usual.median))
	fmt.Printf("cost with 100,000 games    %6.2f   (1.5 or less)\n", usual.rate/manyGames.rate)
	fmt.Printf("cost with four streams     %6.2f   (2 or less)\n", usual.rate/watched.rate)
	fmt.Printf("idle memory                %6.1f MB (under 40), "+
		"of which %.1f MB is not mapped from the binary and libraries\n", idle, own)
	return nil
}

// serveFilled returns a server that has just started on a database of that many games.
func (l lab) serveFilled(games int) (*server, error) {
	name := fmt.Sprint("turns-", games)
	filler, err := l.serve(name)
	if err != nil {
		return nil, err
	}
	err = filler.fill(games)
	if filler.stop(); err != nil {
		return nil, err
	}
	return l.serve(name)
}

// serveBareCopy starts the bare route, in a process of its own, with a reply from the middle of a real game.
func (l lab) serveBareCopy(original *server) (*server, error) {
	game, err := newScript(rand.New(rand.NewPCG(1, 3)))
	if err != nil {
		return nil, err
	}
	path, err := original.createGame(game)
	var reply bytes.Buffer
	for i := 0; i < len(game.turns)/2 && err == nil; i++ {
		reply.Reset()
		err = original.post(path+"/turns", game.turns[i], &reply)
	}
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return l.start("bare", self, "bare", reply.String())
}

// interleave runs the loads in turn, so that a slow spell of the machine falls on
// all alike. Each round starts with another of them. It returns the medians.
func interleave(loads []load, rounds int) ([]measurement, error) {
	runs := make([][]measurement, len(loads))
	for round := range rounds {
		for n := range loads {
			i := (round + n) % len(loads)
			m, err := loads[i].run(runLength)
			if err != nil {
				return nil, err
			}
			runs[i] = append(runs[i], m)
		}
	}
	fmt.Printf("\n%-26s %8s %10s %10s   %s\n", "", "turns/s", "median ms", "p99 ms", "slowest and quickest run")
	results := make([]measurement, len(loads))
	for i, l := range loads {
		results[i] = summarize(l.name, runs[i])
	}
	return results, nil
}

func summarize(name string, runs []measurement) measurement {
	var rates []float64
	var medians, p99s []time.Duration
	for _, run := range runs {
		rates = append(rates, run.rate)
		medians = append(medians, run.median)
		p99s = append(p99s, run.p99)
	}
	m := measurement{median(rates), median(medians), median(p99s)}
	fmt.Printf("%-26s %8.0f %10.2f %10.2f   %.0f to %.0f\n",
		name, m.rate, milliseconds(m.median), milliseconds(m.p99), slices.Min(rates), slices.Max(rates))
	return m
}
