package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"time"
)

// benchRelease measures release 1 and both builds of this tree side by side.
func benchRelease(l lab) error {
	released, err := l.buildFirstRelease()
	if err != nil {
		return err
	}
	pureGo, err := l.build("without cgo", ".", "CGO_ENABLED=0")
	if err != nil {
		return err
	}
	labs := []lab{released, l, pureGo}
	for _, count := range []int{clients, 1} {
		if err := compareTurns(labs, count); err != nil {
			return err
		}
	}
	history, err := released.olderHistory(10_000)
	if err != nil {
		return err
	}
	return compareTheRest(labs, history[0])
}

// compareTurns has each start empty, and fill as it is measured.
func compareTurns(labs []lab, clients int) error {
	var loads []load
	for _, l := range labs {
		s, err := l.serve(fmt.Sprint("turns-", clients))
		if err != nil {
			return err
		}
		defer s.stop()
		loads = append(loads, load{fmt.Sprint(l.name, ", clients: ", clients), s, clients, 0})
	}
	results, err := interleave(loads, 24)
	for i := 1; i < len(results); i++ {
		fmt.Printf("%s over release 1: %.2f\n", labs[i].name, results[i].rate/results[0].rate)
	}
	return err
}

// figures has some measurements of each name, and remembers the order of the names.
type figures struct {
	names  []string
	values map[string][]float64
}

func (f *figures) add(name string, value float64) {
	if f.values[name] == nil {
		f.names = append(f.names, name)
	}
	f.values[name] = append(f.values[name], value)
}

func compareTheRest(labs []lab, history []byte) error {
	all := make([]figures, len(labs))
	for i := range all {
		all[i].values = map[string][]float64{}
	}
	for round := range 2 * len(labs) {
		for n := range labs {
			i := (round + n) % len(labs)
			if err := labs[i].measureTheRest(fmt.Sprint("rest-", round), history, &all[i]); err != nil {
				return fmt.Errorf("%s: %w", labs[i].name, err)
			}
		}
	}
	fmt.Printf("\n%-50s %12s %12s %12s\n", "medians, with 10,000 games", labs[0].name, labs[1].name, labs[2].name)
	for _, name := range all[0].names {
		fmt.Printf("%-50s", name)
		for _, f := range all {
			fmt.Printf(" %12.1f", median(f.values[name]))
		}
		fmt.Println()
	}
	return nil
}

func (l lab) measureTheRest(name string, history []byte, f *figures) error {
	s, err := l.serve(name)
	if err != nil {
		return err
	}
	defer s.stop()
	timed := func(what, method, path string, body []byte) {
		if start := time.Now(); err == nil {
			err = s.call(method, path, bytes.NewReader(body), io.Discard)
			f.add(what+", ms", milliseconds(time.Since(start)))
		}
	}
	memory := func(what, line string) {
		if err == nil {
			var megabytes float64
			megabytes, err = s.megabytes(line)
			f.add(what+", MB", megabytes)
		}
	}
	memory("idle memory", "VmRSS")
	timed("import", http.MethodPost, "imports", history)
	for _, path := range []string{
		"games", "games?updated_since=2999-01-01T00:00:00Z", "leaderboard", "players/Ann/stats", "records", "nights",
	} {
		for range 3 {
			timed(path, http.MethodGet, path, nil)
		}
	}
	timed("export", http.MethodGet, "export", nil)
	timed("CSV export", http.MethodGet, "export?format=csv", nil)
	for _, rules := range []string{"yahtzee", "yatzy"} {
		roll := fmt.Appendf(nil, `{"rules":%q,"dice":[1,2,3,4,5],"advice":true}`, rules)
		timed("first advice, "+rules, http.MethodPost, "options", roll)
	}
	memory("peak memory", "VmHWM")
	return err
}
