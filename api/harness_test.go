package api

import (
	"bytes"
	"log/slog"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
	"dicepad/models"
)

type raw = apitest.JSON

// rig is the real server on a real database, with a clock that the test sets.
// Its client has an owner key of the home household.
type rig struct {
	apitest.Client
	server   *Server
	store    *models.Store
	stop     func()
	location string
	config   Config

	mu  sync.Mutex
	now time.Time
	log bytes.Buffer
}

// scenario runs a test against a new server on each kind of database.
func scenario(t *testing.T, test func(r *rig)) {
	t.Helper()
	scenarioWith(t, Config{}, test)
}

func scenarioWith(t *testing.T, config Config, test func(r *rig)) {
	t.Helper()
	apitest.OnEachDatabase(t, func(t *testing.T, location string) { test(newRig(t, location, config)) })
}

func newRig(t testing.TB, location string, config Config) *rig {
	t.Helper()
	r := newRigWithNoKey(t, location, config)
	r.Client = r.homeOwner()
	return r
}

func newRigWithNoKey(t testing.TB, location string, config Config) *rig {
	t.Helper()
	r := &rig{location: location, config: config, now: time.Date(2026, 12, 25, 19, 2, 11, 0, time.UTC)}
	r.T, r.config.Log = t, slog.New(slog.NewTextHandler(r, nil))
	r.start()
	t.Cleanup(func() {
		r.stop()
		for line := range bytes.Lines(r.log.Bytes()) {
			if t.Failed() && bytes.Contains(line, []byte("level=ERROR")) {
				t.Logf("%s", line)
			}
		}
	})
	return r
}

func (r *rig) start() {
	r.T.Helper()
	var err error
	if r.store, err = models.Open(r.T.Context(), r.storage()); err != nil {
		r.T.Fatal(err)
	}
	if r.server, err = New(r.store, r.config); err != nil {
		r.T.Fatal(err)
	}
	listener := httptest.NewServer(r.server)
	r.URL = listener.URL
	r.stop = sync.OnceFunc(func() {
		r.server.EndStreams()
		listener.Close()
		if err := r.store.Close(); err != nil {
			r.T.Error(err)
		}
	})
}

func (r *rig) storage() models.Settings {
	return models.Settings{Location: r.location, Backups: models.BackupsOff, Clock: r.clock, Log: r.config.Log}
}

func (r *rig) restart() {
	r.stop()
	r.start()
}

func (r *rig) clock() time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.now
}

func (r *rig) setClock(now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.now = now
}

// Write collects the server's log.
func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

// orNull writes empty text as JSON's null.
func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// together runs count calls at once, and counts the statuses that they return.
func together(count int, call func(i int) int) map[int]int {
	var group sync.WaitGroup
	statuses := make([]int, count)
	for i := range count {
		group.Go(func() { statuses[i] = call(i) })
	}
	group.Wait()
	counts := map[int]int{}
	for _, status := range statuses {
		counts[status]++
	}
	return counts
}
