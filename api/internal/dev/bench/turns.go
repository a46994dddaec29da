package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"time"
)

const (
	runLength = time.Second
	clients   = 64
)

// benchTurns measures scoring under load. With DICEPAD_TEST_POSTGRES set, it measures how that grows there.
func benchTurns(labs []lab) error {
	if db := os.Getenv("DICEPAD_TEST_POSTGRES"); db != "" {
		return labs[0].measureGrowth(db)
	}
	fmt.Println("Filling databases with 1,000 and 100,000 games…")
	var loads []load
	for _, l := range labs {
		s, err := l.serveFilled(1_000)
		if err != nil {
			return err
		}
		defer s.stop()
		loads = append(loads, load{l.name, s, clients, 0, nil}, load{l.name + ", one client", s, 1, 0, nil})
	}
	large, err := labs[0].serveFilled(100_000)
	if err != nil {
		return err
	}
	defer large.stop()
	time.Sleep(2 * time.Second)
	idle, err := large.megabytes("VmRSS")
	if err != nil {
		return err
	}
	loads = append(loads, load{"100,000 games", large, clients, 0, nil})
	loads = append(loads, load{"four streams a game", loads[0].server, clients, 4, nil})
	results, err := interleave(loads, 24)
	if err != nil {
		return err
	}
	usual, manyGames, watched := results[0], results[len(loads)-2], results[len(loads)-1]
	fmt.Printf("\np99 over the median        %6.2f\n", float64(usual.p99)/float64(usual.median))
	fmt.Printf("cost with 100,000 games    %6.2f\n", usual.rate/manyGames.rate)
	fmt.Printf("cost with four streams     %6.2f\n", usual.rate/watched.rate)
	fmt.Printf("idle memory                %6.1f MB\n", idle)
	if len(labs) > 1 {
		fmt.Printf("rate over that of %-8s %6.2f\n", labs[1].name, usual.rate/results[2].rate)
	}
	return nil
}

// measureGrowth compares one client with eight, each in a household of its own, on a disk that takes 10 ms to flush.
func (l lab) measureGrowth(db string) error {
	address, err := url.Parse(db)
	if err != nil {
		return err
	}
	address.RawQuery += "&commit_delay=10000&commit_siblings=0"
	eight := load{name: "eight households", clients: 8}
	for range eight.clients { // a server takes only a few sign-ups at once
		s, err := l.serveFrom("growth", address.String())
		if err != nil {
			return err
		}
		signedUp, err := s.ask(http.MethodPost, "households", `{"name":"One of eight"}`)
		if s.stop(); err != nil {
			return err
		}
		eight.keys = append(eight.keys, signedUp.Get("key").Str)
	}
	s, err := l.serveFrom("growth", address.String())
	if err != nil {
		return err
	}
	defer s.stop()
	eight.server = s
	results, err := interleave([]load{{name: "one client", server: s, clients: 1}, eight}, 9)
	if err == nil {
		fmt.Printf("\neight over one             %6.2f\n", results[1].rate/results[0].rate)
	}
	return err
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
