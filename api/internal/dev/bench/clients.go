package main

import (
	"bytes"
	"context"
	crand "crypto/rand"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"
)

// script is the request bodies of one whole game: the one that creates it, and then its turns.
type script struct {
	create string
	turns  []string
}

func newScript(random *rand.Rand) (script, error) {
	game, err := randomGame(random)
	var names []string
	for _, seat := range game.Seats {
		names = append(names, seat.Name)
	}
	s := script{create: `{"players":["` + strings.Join(names, `","`) + `"]}`}
	for _, turn := range game.Turns {
		dice := strings.Join(strings.Split(turn.Dice.String(), ""), ",")
		body := fmt.Sprintf(`{"player":%q,"round":%d,"dice":[%s],"box":%q}`, turn.Player, turn.Round, dice, turn.Box)
		s.turns = append(s.turns, body)
	}
	return s, err
}

// load is one way of putting a server to work.
type load struct {
	name    string
	server  *server
	clients int
	streams int      // on each game
	keys    []string // one for each client, or none for the server's own
}

type measurement struct {
	rate        float64 // turns a second
	median, p99 time.Duration
}

// run has each client play game after game, without pause. Any error ends it.
func (l load) run(length time.Duration) (measurement, error) {
	scripts := make([]script, l.clients)
	for i := range scripts {
		var err error
		if scripts[i], err = newScript(rand.New(rand.NewPCG(uint64(i), 2))); err != nil {
			return measurement{}, err
		}
	}
	var clients errgroup.Group
	times, start := make([][]time.Duration, l.clients), time.Now()
	for i := range l.clients {
		own := l
		if l.keys != nil {
			own.server = new(*l.server)
			own.server.key = l.keys[i]
		}
		clients.Go(func() (err error) {
			for err == nil && time.Since(start) < length {
				err = own.playGame(scripts[i], start.Add(length), &times[i])
			}
			return err
		})
	}
	if err := clients.Wait(); err != nil {
		return measurement{}, fmt.Errorf("%s: %w", l.name, err)
	}
	took, all := time.Since(start), slices.Concat(times...)
	return measurement{float64(len(all)) / took.Seconds(), median(all), percentile(all, 99)}, nil
}

func (l load) playGame(game script, until time.Time, times *[]time.Duration) error {
	path, err := l.server.createGame(game)
	if err != nil {
		return err
	}
	watching, hangUp := context.WithCancel(l.server.ctx)
	defer hangUp()
	for range l.streams {
		if err := l.server.watch(watching, path); err != nil {
			return err
		}
	}
	for _, turn := range game.turns {
		start := time.Now()
		if start.After(until) {
			break
		}
		if err := l.server.post(path+"/turns", turn, io.Discard); err != nil {
			return err
		}
		*times = append(*times, time.Since(start))
	}
	return nil
}

func (s *server) createGame(game script) (path string, err error) {
	var reply bytes.Buffer
	if err := s.post("games", game.create, &reply); err != nil {
		return "", err
	}
	var created struct {
		ID string `json:"id"`
	}
	err = json.Unmarshal(reply.Bytes(), &created)
	return "games/" + created.ID, err
}

func (s *server) post(path, body string, reply io.Writer) error {
	request, err := s.request(http.MethodPost, path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Idempotency-Key", crand.Text())
	return send(request, reply)
}

// watch opens a game's stream, and reads it in the background until ctx ends.
func (s *server) watch(ctx context.Context, game string) error {
	request, err := s.request(http.MethodGet, game+"/events", nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request.WithContext(ctx)) //nolint:bodyclose // the goroutine closes it
	if err != nil {
		return err
	}
	go func() {
		defer response.Body.Close()
		_, _ = io.Copy(io.Discard, response.Body) // it ends by being cut off
	}()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("opening a stream: %s", response.Status)
	}
	return nil
}
