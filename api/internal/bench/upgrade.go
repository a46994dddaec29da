package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// firstRelease is the commit that the working tree is measured against.
const firstRelease = "61945d4"

func (l lab) buildFirstRelease() (lab, error) {
	source := filepath.Join(l.folder, "source")
	for _, args := range [][]string{
		{"clone", "--quiet", "--no-checkout", ".", source}, {"-C", source, "checkout", "--quiet", firstRelease},
	} {
		if output, err := exec.CommandContext(l.ctx, "git", args...).CombinedOutput(); err != nil {
			return l, fmt.Errorf("fetching release 1: %w\n%s", err, output)
		}
	}
	return l.build("release 1", source)
}

// olderHistory returns exports in the lab's own format. They are copies of a hundred games that were played on it.
func (l lab) olderHistory(count int) (files [][]byte, err error) {
	s, err := l.serve("seed")
	if err != nil {
		return nil, err
	}
	defer s.stop()
	for seed := range uint64(100) {
		game, err := newScript(rand.New(rand.NewPCG(seed, 5)))
		err = cmp.Or(err, load{server: s}.playGame(game, time.Now().Add(time.Hour), new([]time.Duration)))
		if err != nil {
			return nil, err
		}
	}
	export, err := s.ask(http.MethodGet, "export", "")
	played := export.Get("games").Array()
	for first := 0; first < count && err == nil; first += gamesPerFile {
		var games []string
		for n := first; n < min(count, first+gamesPerFile); n++ {
			game, day := played[n%len(played)], time.Date(2020, 1, 1-(count-n)/3, 0, 0, 0, 0, time.UTC)
			games = append(games, strings.NewReplacer(
				game.Get("id").Str, fmt.Sprintf("g_%012d", n), game.Get("played_on").Raw, day.Format(`"2006-01-02"`),
			).Replace(game.Raw))
		}
		files = append(files, []byte(`{"format":"dicepad","version":1,"games":[`+strings.Join(games, ",")+`]}`))
	}
	return files, err
}

// benchUpgrade kills the upgrade of a large database later and later, until one is let finish.
// With DICEPAD_TEST_POSTGRES naming an empty database, it runs there.
func benchUpgrade(l lab) error {
	released, err := l.buildFirstRelease()
	if err != nil {
		return err
	}
	db := cmp.Or(os.Getenv("DICEPAD_TEST_POSTGRES"), filepath.Join(l.folder, "upgraded.db"))
	before, err := released.fillOlder(db, 100_000)
	if err != nil {
		return err
	}

	kills, took, err := l.killUpgrades(db)
	if err != nil {
		return err
	}
	// A kill may have come after the commit, and left the last start little to do. So a file is timed on its copy.
	copies, _ := filepath.Glob(filepath.Join(l.folder, "*.format-*"))
	if len(copies) > 0 {
		if took, err = l.timeStart(copies[0], time.Hour); err != nil {
			return err
		}
	}
	fmt.Printf("%d kills left %d copies. An upgrade takes %.1f s.\n", kills, len(copies), took.Seconds())

	if err := released.wantRefusal(db); err != nil {
		return err
	}
	s, err := l.serveFrom("upgraded", db)
	if err != nil {
		return err
	}
	defer s.stop()
	if after, err := s.digestOfGames(); err != nil || after != before {
		return cmp.Or(err, fmt.Errorf("the games were %s, and are %s", before, after))
	}
	fmt.Println("Release 1 refuses it, and every game is as it was:", before)
	return nil
}

func (l lab) killUpgrades(db string) (kills int, took time.Duration, err error) {
	for patience := 50 * time.Millisecond; ; patience += patience / 4 {
		took, err = l.timeStart(db, patience)
		if err == nil || took < patience {
			return kills, took, err
		}
		kills++
	}
}

// timeStart kills a server that is not ready in time.
func (l lab) timeStart(db string, patience time.Duration) (time.Duration, error) {
	start := time.Now()
	ctx, kill := context.WithTimeout(l.ctx, patience)
	defer kill()
	s, err := lab{ctx: ctx, folder: l.folder}.start("upgrade", l.binary, "--db", db, "--addr", "127.0.0.1:0")
	took := time.Since(start)
	if err == nil {
		s.stop()
	}
	return took, err
}

func (l lab) fillOlder(db string, count int) (digest string, err error) {
	files, err := l.olderHistory(count)
	if err != nil {
		return "", err
	}
	s, err := l.serveFrom("older", db)
	if err != nil {
		return "", err
	}
	defer s.stop()
	for _, file := range files {
		if err := s.call(http.MethodPost, "imports", bytes.NewReader(file), io.Discard); err != nil {
			return "", err
		}
	}
	return s.digestOfGames()
}

// digestOfGames sums up every game in the order of the list, by fields that each release has.
func (s *server) digestOfGames() (digest string, err error) {
	hash, count := sha256.New(), int64(0)
	for cursor, more := "", true; more && err == nil; more = cursor != "" {
		var page gjson.Result
		page, err = s.ask(http.MethodGet, "games?limit=200&cursor="+cursor, "")
		const fields = "items.#.[id,version,played_on,updated_at,last_turn,players.#.[name,boxes,totals]]"
		fmt.Fprint(hash, page.Get(fields).Raw)
		count, cursor = count+page.Get("items.#").Int(), page.Get("next_cursor").Str
	}
	return fmt.Sprintf("%d, with the digest %.8x", count, hash.Sum(nil)), err
}

// wantRefusal checks that an older release will not serve a database, and leaves its file as it is.
func (l lab) wantRefusal(db string) error {
	before, _ := os.ReadFile(db) // of which PostgreSQL has none
	ctx, cancel := context.WithTimeout(l.ctx, time.Minute)
	defer cancel()
	output, _ := exec.CommandContext(ctx, l.binary, "--db", db, "--addr", "127.0.0.1:0").CombinedOutput()
	if after, _ := os.ReadFile(db); !bytes.Equal(before, after) {
		return errors.New("release 1 changed a newer file")
	}
	if !bytes.Contains(output, []byte("newer dicepad")) {
		return fmt.Errorf("release 1 said: %s", output)
	}
	return nil
}
