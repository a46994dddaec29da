package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync"
	"time"
)

const (
	longestWait = 250 // ms
	largestLog  = 100 // MB
)

// benchFairness has one household at its caps do one thing after another, while a second plays on.
// With DICEPAD_TEST_POSTGRES naming an empty database, it runs there.
func benchFairness(builds []build) {
	var missed error
	for _, b := range builds {
		missed = errors.Join(missed, b.measureFairness())
	}
	check(missed)
}

func (b build) measureFairness() (missed error) {
	db := cmp.Or(os.Getenv("DICEPAD_TEST_POSTGRES"), b.file("shared.db"))
	s := b.serve(db)
	defer s.stop()
	fmt.Printf("Filling two households for %s…\n", b.name)
	hog := s.signUp("Hog")
	habits := hog.becomeAHog()
	s.fill(500)

	fmt.Printf("%-36s %6s %8s %15s %10s %7s\n",
		"while the other", "times", "turn ms", "leaderboard ms", "health ms", "WAL MB")
	for _, h := range habits {
		var times int64
		met := s.endure(db+"-wal", func() { times = hog.indulge(h) })
		fmt.Printf("%-36s %6d %8.0f %15.0f %10.0f %7.0f\n",
			h.name, times, met.turn, met.leaderboard, met.health, met.log)
		if max(met.turn, met.leaderboard, met.health) > longestWait || met.log > largestLog {
			missed = errors.Join(missed, fmt.Errorf("a target was missed while the other %s", h.name))
		}
	}
	return missed
}

// worst is the longest waits that a household met, and the largest log.
type worst struct{ turn, leaderboard, health, log float64 }

// endure plays for as long as a nuisance lasts.
func (s server) endure(log string, nuisance func()) (met worst) {
	until, over := context.WithCancel(run)
	var annoying sync.WaitGroup
	defer annoying.Wait()
	annoying.Go(func() {
		defer over()
		nuisance()
	})
	health := must(http.NewRequestWithContext(run, http.MethodGet, s.url+"/healthz", nil))
	s.play(until, newScript(1), 0, func(took float64) {
		met.turn = max(met.turn, took)
		met.leaderboard = max(met.leaderboard, timed(func() { check(s.do("GET leaderboard", "")) }))
		met.health = max(met.health, timed(func() { check(send(health, io.Discard)) }))
		time.Sleep(10 * time.Millisecond)
		if info, err := os.Stat(log); err == nil {
			met.log = max(met.log, float64(info.Size())/1e6)
		}
	})
	check(run.Err())
	return met
}
