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
	"dicepad/models"
)

// The upgrade from each release is killed later and later, until one is let finish.
func TestSlowAnUpgradeThatIsKilledLosesNothing(t *testing.T) {
	for release, commit := range map[string]string{"release-1": "61945d4", "release-2": "63fa4d9"} {
		t.Run(release, func(t *testing.T) { killUpgradesFrom(t, commit) })
	}
}

func killUpgradesFrom(t *testing.T, commit string) {
	folder := t.TempDir()
	shell(t, root, fmt.Sprintf("git archive %s | tar -x -C %[2]q; go build -C %[2]q -o released .", commit, folder))
	released := filepath.Join(folder, "released")
	apitest.OnEachDatabase(t, func(t *testing.T, db string) {
		key := strings.TrimSpace(string(must(exec.Command(released, "key", "--db", db).Output())))
		args := []string{"--db", db, "--addr", "127.0.0.1:0", "--rate-limit", "0"}
		older := launch(t, exec.Command(released, args...)).ready()
		fillByImport(older.As(key), 30_000)
		before := digestOfGames(older.As(key))
		older.signal(os.Interrupt)

		kills, formats := 0, ""
		for patience := 20 * time.Millisecond; ; patience += patience / 4 {
			upgrading := launch(t, exec.Command(binary, args...))
			time.Sleep(patience)
			if upgrading.signal(syscall.SIGKILL); announced.MatchString(upgrading.stdout.String()) {
				break
			}
			formats += wantAWholeFormat(t, db)
			if kills++; kills == 40 {
				t.Fatalf("no upgrade finishes: %s", &upgrading.stderr)
			}
		}
		t.Logf("%d kills left the formats %s", kills, formats)
		s := serve(t, db)
		if after := digestOfGames(s.As(key)); after != before || kills == 0 {
			t.Errorf("after %d kills, the games were %s, and are %s", kills, before, after)
		}
		s.signal(os.Interrupt)

		upgraded, _ := os.ReadFile(db) // of which PostgreSQL has none
		said, _ := exec.CommandContext(t.Context(), released, args...).CombinedOutput()
		if now, _ := os.ReadFile(db); !bytes.Equal(now, upgraded) || !bytes.Contains(said, []byte("newer dicepad")) {
			t.Errorf("the older release changed the newer file, or said: %s", said)
		}
	})
}

// wantAWholeFormat returns the format that a kill left, which must have its own tables and no later one's.
func wantAWholeFormat(t *testing.T, db string) string {
	t.Helper()
	tables := "(SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()) AS tables"
	if !models.IsPostgres(db) { // Look at a copy, so that recovering from the kill is left to dicepad.
		log, _ := os.ReadFile(db + "-wal")
		db, tables = copyOf(t, db), "sqlite_master"
		must(0, os.WriteFile(db+"-wal", log, 0o600))
		defer os.RemoveAll(filepath.Dir(db))
	}
	// Each of these is the first thing that a migration makes.
	format, added, _ := strings.Cut(apitest.Query(t, db, `SELECT (SELECT MAX(version_id) FROM dicepad_migrations)
		|| ' ' || COUNT(*) FROM `+tables+` WHERE name IN ('households', 'rule_sets', 'invitations')`), " ")
	if format != added {
		t.Errorf("a kill left format %s, with the tables of format %s", format, added)
	}
	return format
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
		fmt.Fprint(hash, page.Get(fields+`|@pretty:{"sortKeys":true}`).Raw)
		count, cursor = count+page.Get("items.#").Int(), page.Get("next_cursor").Str
	}
	return fmt.Sprintf("%d, with the digest %.8x", count, hash.Sum(nil))
}
