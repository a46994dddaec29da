package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	hogClients  = 8
	hogTime     = 5 * time.Second
	longestWait = 250 * time.Millisecond
	largestLog  = 100e6
)

// benchFairness has one household at its caps do one thing after another, while a second plays on.
// With DICEPAD_TEST_POSTGRES naming an empty database, it runs there.
func benchFairness(labs []lab) (err error) {
	for _, l := range labs {
		err = errors.Join(err, l.measureFairness())
	}
	return err
}

func (l lab) measureFairness() error {
	db := cmp.Or(os.Getenv("DICEPAD_TEST_POSTGRES"), filepath.Join(l.folder, "shared.db"))
	s, err := l.serveFrom("shared", db)
	if err != nil {
		return err
	}
	defer s.stop()
	fmt.Printf("Filling two households for %s…\n", l.name)
	hog, err := newHog(s)
	if err != nil {
		return err
	}
	if err := s.fill(500); err != nil {
		return err
	}

	fmt.Printf("%-36s %6s %8s %15s %10s %7s\n",
		"while the other", "times", "turn ms", "leaderboard ms", "health ms", "WAL MB")
	var missed error
	for _, h := range hog.habits() {
		family := neighbour{server: s, log: db + "-wal"}
		times, err := family.endure(func() (int64, error) { return hog.indulge(h) })
		if err != nil {
			return fmt.Errorf("%s: %w", h.name, err)
		}
		fmt.Printf("%-36s %6d %8.0f %15.0f %10.0f %7.0f\n", h.name, times, milliseconds(family.turn),
			milliseconds(family.leaderboard), milliseconds(family.health), family.logBytes/1e6)
		if max(family.turn, family.leaderboard, family.health) > longestWait || family.logBytes > largestLog {
			missed = errors.Join(missed, fmt.Errorf("a target was missed while the other %s", h.name))
		}
	}
	return missed
}

// indulge has every client repeat a habit for a while, and counts how often it was done.
func (h *hog) indulge(habit habit) (int64, error) {
	ctx, cancel := context.WithTimeout(h.ctx, hogTime)
	defer cancel()
	hurried := *h.server
	hurried.ctx = ctx
	var begun, done atomic.Int64
	var clients errgroup.Group
	for range hogClients {
		clients.Go(func() error {
			for ctx.Err() == nil {
				switch err := habit.do(&hurried, begun.Add(1)); {
				case err == nil:
					done.Add(1)
				case ctx.Err() == nil && !withinItsOwnLimits.MatchString(err.Error()):
					return err
				}
			}
			return nil
		})
	}
	if err := clients.Wait(); err != nil {
		return 0, err
	}
	return done.Load(), h.awaitLongJobs()
}

// neighbour is the household that only wants to play. It notes the worst that it meets.
type neighbour struct {
	*server
	log                       string
	turn, leaderboard, health time.Duration
	logBytes                  float64
}

func (n *neighbour) endure(nuisance func() (int64, error)) (times int64, err error) {
	game, err := newScript(rand.New(rand.NewPCG(1, 4)))
	if err != nil {
		return 0, err
	}
	var over atomic.Bool
	var both errgroup.Group
	both.Go(func() (err error) {
		defer over.Store(true)
		times, err = nuisance()
		return err
	})
	both.Go(func() error {
		for !over.Load() {
			path, err := n.createGame(game)
			for i := 0; i < len(game.turns) && err == nil && !over.Load(); i++ {
				err = n.takeTurn(path, game.turns[i])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	err = both.Wait()
	return times, err
}

func (n *neighbour) takeTurn(game, turn string) error {
	time.Sleep(10 * time.Millisecond)
	if info, err := os.Stat(n.log); err == nil {
		n.logBytes = max(n.logBytes, float64(info.Size()))
	}
	health, err := http.NewRequestWithContext(n.ctx, http.MethodGet, n.url+"/healthz", nil)
	if err != nil {
		return err
	}
	return cmp.Or(
		noteWorst(&n.turn, func() error { return n.post(game+"/turns", turn, io.Discard) }),
		noteWorst(&n.leaderboard, func() error { return n.call(http.MethodGet, "leaderboard", nil, io.Discard) }),
		noteWorst(&n.health, func() error { return send(health, io.Discard) }),
	)
}

func noteWorst(worst *time.Duration, work func() error) error {
	start := time.Now()
	defer func() { *worst = max(*worst, time.Since(start)) }()
	return work()
}
