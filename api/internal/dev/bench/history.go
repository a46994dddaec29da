package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"time"
)

const historyGames = 10_000

// benchHistory times what goes through a whole history.
func benchHistory(labs []lab) error {
	var servers []*server
	fmt.Printf("%-44s", fmt.Sprint("ms, with ", historyGames, " games"))
	for _, l := range labs {
		s, err := l.serveFilled(historyGames)
		if err != nil {
			return err
		}
		defer s.stop()
		servers = append(servers, s)
		fmt.Printf(" %10s", l.name)
	}
	for _, path := range []string{
		"games", "games?limit=200", "leaderboard", "players/Ann/stats", "records", "nights",
		// Those that find nothing are the slowest, since they go through every game.
		"games?q=ann+cabin", "games?q=ann+cy+flo+nowhere", "games?updated_since=2999-01-01T00:00:00Z",
	} {
		get := func(s *server) error { return s.call(http.MethodGet, path, nil, io.Discard) }
		if err := compare(path, servers, 21, get); err != nil {
			return err
		}
	}
	for _, format := range []string{"json", "csv"} {
		if err := compareRoundTrips(servers, format); err != nil {
			return err
		}
	}
	fmt.Printf("\n%-44s", "peak memory, MB")
	for _, s := range servers {
		peak, err := s.megabytes("VmHWM")
		if err != nil {
			return err
		}
		fmt.Printf(" %10.1f", peak)
	}
	large, err := labs[0].serveFilled(5 * historyGames)
	if err != nil {
		return err
	}
	defer large.stop()
	defer fmt.Println()
	return compare(fmt.Sprint("manifest of ", 5*historyGames, " games"), []*server{large}, 21, func(s *server) error {
		return s.call(http.MethodGet, "manifest", nil, io.Discard)
	})
}

func compareRoundTrips(servers []*server, format string) error {
	files := map[*server]*bytes.Buffer{}
	err := compare("export as "+format, servers, 3, func(s *server) error {
		files[s] = new(bytes.Buffer)
		return s.call(http.MethodGet, "export?format="+format, nil, files[s])
	})
	if err != nil {
		return err
	}
	return compare("importing that into a new server", servers, 1, func(s *server) error {
		empty, err := s.serve("copy-" + format)
		if err != nil {
			return err
		}
		defer empty.stop()
		reply, err := empty.ask(http.MethodPost, "imports", files[s].String())
		if err == nil && reply.Get("imported").Int() != historyGames {
			return fmt.Errorf("the export did not come back whole: %.300s", reply.Raw)
		}
		return err
	})
}

// compare prints each server's median time. They take turns, so that a slow spell of the machine falls on all alike.
func compare(name string, servers []*server, runs int, work func(*server) error) error {
	times := make([][]time.Duration, len(servers))
	for range runs {
		for i, s := range servers {
			start := time.Now()
			if err := work(s); err != nil {
				return err
			}
			times[i] = append(times[i], time.Since(start))
		}
	}
	fmt.Printf("\n%-44s", name)
	for _, own := range times {
		fmt.Printf(" %10.1f", milliseconds(median(own)))
	}
	return nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
