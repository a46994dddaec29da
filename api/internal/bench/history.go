package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"time"
)

// benchHistory times the history routes at two sizes.
func benchHistory(l lab) error {
	for _, games := range []int{1_000, 50_000} {
		fmt.Printf("\n%d four-player games, with all their turns\n", games)
		if err := measureHistory(l, games); err != nil {
			return err
		}
	}
	return nil
}

func measureHistory(l lab, games int) error {
	s, err := l.serve(fmt.Sprint("history-", games))
	if err != nil {
		return err
	}
	defer s.stop()
	if err := s.fill(games); err != nil {
		return err
	}
	for _, path := range []string{
		"games", "leaderboard", "players/Ann/stats", "records", "nights",
		// Those that find nothing are the slowest, since they go through every game.
		"games?q=ann+cabin", "games?q=nowhere", "games?q=ann+cy+flo+nowhere",
		"games?updated_since=2999-01-01T00:00:00Z",
	} {
		request := func() error { return s.call(http.MethodGet, path, nil, io.Discard) }
		if err := report("GET /"+path, 11, request); err != nil {
			return err
		}
	}
	for _, format := range []string{"json", "csv"} {
		if err := measureRoundTrip(s, games, format); err != nil {
			return err
		}
	}
	return reportPeak("the server's peak memory", s)
}

func measureRoundTrip(s *server, games int, format string) error {
	var file, reply bytes.Buffer
	request := func() error { return s.call(http.MethodGet, "export?format="+format, nil, &file) }
	if err := report("export as "+format, 1, request); err != nil {
		return err
	}
	empty, err := s.serve(fmt.Sprint("copy-", games, format))
	if err != nil {
		return err
	}
	defer empty.stop()
	name := fmt.Sprintf("import those %.1f MB", float64(file.Len())/1e6)
	upload := func() error { return empty.call(http.MethodPost, "imports", &file, &reply) }
	if err := report(name, 1, upload); err != nil {
		return err
	}
	if !bytes.Contains(reply.Bytes(), fmt.Appendf(nil, `"imported":%d,`, games)) {
		return fmt.Errorf("the export did not come back whole: %.300s", &reply)
	}
	return reportPeak("that importer's peak memory", empty)
}

// report prints the median time of some runs.
func report(name string, runs int, work func() error) error {
	times := make([]time.Duration, runs)
	for i := range times {
		start := time.Now()
		if err := work(); err != nil {
			return err
		}
		times[i] = time.Since(start)
	}
	fmt.Printf("  %-46s %8.1f ms\n", name, milliseconds(median(times)))
	return nil
}

func reportPeak(name string, s *server) error {
	peak, err := s.megabytes("VmHWM")
	fmt.Printf("  %-46s %8.1f MB\n", name, peak)
	return err
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
