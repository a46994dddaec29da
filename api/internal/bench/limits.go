package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"time"
)

// listOf writes count items between commas. Each has its number wherever the pattern has #.
func listOf(count int, pattern string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}

// benchCostlyJSON sends exports that ask much work for their size, each to a new server.
func benchCostlyJSON(l lab) error {
	merged := func(names string) string { return `"players":[{"name":"Ann","merged_names":[` + names + `]}]` }
	seats := strings.ReplaceAll(listOf(100, `{"name":"P#-@","entry":"total","total":200}`), "@", "#")
	crowd := `{"id":"g#","rules":"yahtzee","turn_order":"seats","players":[` + seats + `]}`
	for i, file := range []struct{ name, fields string }{
		{"one merged name 100,000 times", merged(listOf(100_000, `"A"`))},
		{"99,000 merged names", merged(listOf(99_000, `"A#"`))},
		{"a million merged names", merged(listOf(1_000_000, `"#"`))},
		{"100,000 players", `"players":[` + listOf(100_000, `{"name":"P#","former_names":["q#"]}`) + `]`},
		{"a million players", `"players":[` + listOf(1_000_000, `{"name":"P#"}`) + `]`},
		{"50,000 players in games", `"games":[` + listOf(500, crowd) + `]`},
		{"a million players in games", `"games":[` + listOf(10_000, crowd) + `]`},
		{"900,000 empty games", `"games":[` + listOf(900_000, `{}`) + `]`},
	} {
		s, err := l.serve(fmt.Sprint("costly-", i))
		if err != nil {
			return err
		}
		err = s.measureImport(file.name, `{"format":"dicepad","version":2,`+file.fields+`}`)
		s.stop()
		if err != nil {
			return err
		}
	}
	return nil
}

var refusedFile = regexp.MustCompile("invalid_import|too_large")

// measureImport makes small writes while a file is imported or refused, to see how long it holds them up.
func (s *server) measureImport(name, file string) error {
	start, answer := time.Now(), make(chan error, 1)
	go func() { answer <- s.call(http.MethodPost, "imports", strings.NewReader(file), io.Discard) }()
	var longest time.Duration
	for {
		select {
		case refusal := <-answer:
			outcome := "imported"
			if refusal != nil && refusedFile.MatchString(refusal.Error()) {
				outcome, refusal = "refused", nil
			}
			peak, err := s.megabytes("VmHWM")
			fmt.Printf("  %-30s %-8s %5.1f s %4.0f MB, slowest write %3.0f ms\n",
				name, outcome, time.Since(start).Seconds(), peak, milliseconds(longest))
			return cmp.Or(refusal, err)
		case <-time.After(20 * time.Millisecond):
			sent, body := time.Now(), strings.NewReader(`{"name":"Us"}`)
			if err := s.call(http.MethodPatch, "household", body, io.Discard); err != nil {
				return err
			}
			longest = max(longest, time.Since(sent))
		}
	}
}
