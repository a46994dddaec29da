//go:build unix && slow

package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/dev/apitest"
)

// The upgrade from release 1 runs every migration. It is killed later and later, until one is let finish.
func TestSlowAnUpgradeThatIsKilledLosesNothing(t *testing.T) {
	folder := t.TempDir()
	shell(t, root, fmt.Sprintf("git archive 61945d4 | tar -x -C %[1]q; go build -C %[1]q -o release-1 .", folder))
	released := filepath.Join(folder, "release-1")
	apitest.OnEachDatabase(t, func(t *testing.T, db string) {
		key := strings.TrimSpace(string(must(exec.Command(released, "key", "--db", db).Output())))
		args := []string{"--db", db, "--addr", "127.0.0.1:0", "--rate-limit", "0"}
		older := launch(t, exec.Command(released, args...)).ready()
		fillByImport(older.As(key), 30_000)
		before := digestOfGames(older.As(key))
		older.signal(os.Interrupt)

		kills := 0
		for patience := 20 * time.Millisecond; ; patience += patience / 4 {
			upgrading := launch(t, exec.Command(binary, args...))
			time.Sleep(patience)
			if upgrading.signal(syscall.SIGKILL); announced.MatchString(upgrading.stdout.String()) {
				break
			}
			if kills++; kills == 40 {
				t.Fatalf("no upgrade finishes: %s", &upgrading.stderr)
			}
		}
		s := serve(t, db)
		if after := digestOfGames(s.As(key)); after != before || kills == 0 {
			t.Errorf("after %d kills, the games were %s, and are %s", kills, before, after)
		}
		s.signal(os.Interrupt)

		upgraded, _ := os.ReadFile(db) // of which PostgreSQL has none
		said, _ := exec.CommandContext(t.Context(), released, args...).CombinedOutput()
		if now, _ := os.ReadFile(db); !bytes.Equal(now, upgraded) || !bytes.Contains(said, []byte("newer dicepad")) {
			t.Errorf("release 1 changed the newer file, or said: %s", said)
		}
	})
}

// ask takes any release's reply, where the client would hold it to this one's OpenAPI document.
func ask(c apitest.Client, method, path, body string) gjson.Result {
	c.T.Helper()
	response, err := http.DefaultClient.Do(c.Request(method, path, body))
	if err != nil {
		c.T.Fatal(err)
	}
	defer response.Body.Close()
	reply := must(io.ReadAll(response.Body))
	if response.StatusCode >= http.StatusMultipleChoices {
		c.T.Fatalf("%s %s: %.300s", method, path, reply)
	}
	return gjson.ParseBytes(reply)
}

// fillByImport plays one game, and imports copies of it, three to a night.
func fillByImport(c apitest.Client, count int) {
	started := ask(c, http.MethodPost, "games", `{"players":["Ann"],"name":"Été"}`)
	for _, box := range started.Get("players.0.open_boxes").Array() {
		ask(c, http.MethodPost, "games/"+started.Get("id").Str+"/turns", `{"dice":[1,2,3,4,6],"box":`+box.Raw+`}`)
	}
	game, copies := ask(c, http.MethodGet, "export", "").Get("games.0"), make([]string, count)
	for n := range copies {
		day := time.Date(2020, 1, 1-n/3, 0, 0, 0, 0, time.UTC).Format(`"2006-01-02"`)
		copies[n] = strings.NewReplacer(game.Get("id").Str, fmt.Sprintf("g_%012d", n), game.Get("played_on").Raw, day).
			Replace(game.Raw)
	}
	ask(c, http.MethodPost, "imports", `{"format":"dicepad","version":1,"games":[`+strings.Join(copies, ",")+`]}`)
}

// digestOfGames sums up every game in the order of the list, by fields that each release has.
func digestOfGames(c apitest.Client) string {
	hash, count := sha256.New(), int64(0)
	for cursor, more := "", true; more; more = cursor != "" {
		page := ask(c, http.MethodGet, "games?limit=200&cursor="+cursor, "")
		const fields = "items.#.[id,version,played_on,updated_at,last_turn,players.#.[name,boxes,totals]]"
		fmt.Fprint(hash, page.Get(fields).Raw)
		count, cursor = count+page.Get("items.#").Int(), page.Get("next_cursor").Str
	}
	return fmt.Sprintf("%d, with the digest %.8x", count, hash.Sum(nil))
}
