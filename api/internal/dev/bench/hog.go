package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"

	"dicepad/scoring"
)

// hog is a signed-up household with nearly all the games and players that it may have.
type hog struct {
	*server
	houseRules []string
}

// habit is something that a household may do. n counts the times, from 1.
type habit struct {
	name string
	do   func(s *server, n int64) error
}

// withinItsOwnLimits are the refusals that a household earns by its own haste.
var withinItsOwnLimits = regexp.MustCompile(
	`409 Conflict|invalid_import|too_large|household was deleted|was revoked|wrong keys`)

func (s *server) ask(method, path, body string) (gjson.Result, error) {
	var reply bytes.Buffer
	err := s.call(method, path, strings.NewReader(body), &reply)
	return gjson.ParseBytes(reply.Bytes()), err
}

func newHog(s *server) (*hog, error) {
	signedUp, err := s.ask(http.MethodPost, "households", `{"name":"Hog"}`)
	h := &hog{server: new(*s)}
	h.key = signedUp.Get("key").Str
	for bonus := 0; bonus < 100 && err == nil; bonus++ {
		var rules gjson.Result
		definition := fmt.Sprintf(`{"name":"R","base":"yatzy","upper_bonus":%d}`, 100+bonus)
		rules, err = h.ask(http.MethodPost, "rules", definition)
		h.houseRules = append(h.houseRules, rules.Get("id").Str)
	}
	if err != nil {
		return nil, err
	}
	players := `{"format":"dicepad","version":2,"players":[` + listOf(900, `{"name":"P#"}`) + `]}`
	_, err = h.ask(http.MethodPost, "imports", players)
	return h, cmp.Or(err, h.fill(49_000))
}

// awaitLongJobs returns once the server has done what the household's clients did not wait for.
func (h *hog) awaitLongJobs() error {
	_, err := h.ask(http.MethodPatch, "players/P0", `{"archived":false}`)
	for err == nil {
		if _, err = h.ask(http.MethodPost, "imports?dry_run=true", "Date,P0\n2019-01-01,200\n"); err == nil {
			return nil
		} else if strings.Contains(err.Error(), "Another import") {
			err = nil
			time.Sleep(50 * time.Millisecond)
		}
	}
	if withinItsOwnLimits.MatchString(err.Error()) { // it has erased itself
		return nil
	}
	return err
}

func sends(method, path, body string) func(*server, int64) error {
	return func(s *server, n int64) error {
		return s.call(method, path, strings.NewReader(strings.ReplaceAll(body, "@", fmt.Sprint(n))), io.Discard)
	}
}

func reads(path string) func(*server, int64) error { return sends(http.MethodGet, path, "") }

// crowdedGame is the largest game that one request can bring.
func crowdedGame() string {
	rules, _ := scoring.ParseRules("triple_yahtzee")
	var turns []string
	for _, box := range rules.Boxes {
		turns = append(turns, listOf(scoring.MaxSeats, `{"player":"P#","dice":[1,2,3,4,6],"box":"`+string(box.ID)+`"}`))
	}
	return fmt.Sprintf(`{"rules":%q,"players":[%s],"turns":[%s]}`,
		rules.ID, listOf(scoring.MaxSeats, `"P#"`), strings.Join(turns, ","))
}

func (h *hog) habits() []habit {
	ann, _ := h.ask(http.MethodGet, "players/Ann", "") // if these fail, so does the habit
	me, _ := h.ask(http.MethodGet, "me", "")
	rename := sends(http.MethodPatch, "players/"+ann.Get("id").Str, `{"name":"Ann @"}`)
	words := "Date,Ann\n" + strings.Repeat("some,words\n", 999_000)
	var merges atomic.Int64
	return []habit{
		{"asks for the leaderboard", reads("leaderboard")},
		{"asks for the records", reads("records")},
		{"asks for a player's statistics", reads("players/Bo/stats")},
		{"asks for 200 nights", reads("nights?limit=200")},
		{"asks what has changed", reads("games?updated_since=2999-01-01T00:00:00Z")},
		{"asks for the manifest", reads("manifest")},
		{"fetches games with their turns", reads("games?view=full&limit=200")},
		{"searches", reads("games?q=ann+cy+flo+nowhere")},
		{"exports", reads("export")},
		{"renames a player", rename},
		{"renames a player, and reads", func(s *server, n int64) error {
			if n == 1 {
				return rename(s, -1)
			}
			return reads("games?q=nowhere")(s, n)
		}},
		{"merges players", func(s *server, n int64) error {
			heir := fmt.Sprintf(`{"into":"P%d"}`, 800+merges.Add(1)%100)
			return sends(http.MethodPost, "players/Bo/merge", heir)(s, n)
		}},
		{"imports, and takes it back", h.importAndUndo},
		{"imports a million rows", sends(http.MethodPost, "imports", words)},
		{"stalls its uploads", func(s *server, _ int64) error {
			file, writer := io.Pipe()
			defer time.AfterFunc(hogTime, func() { _ = writer.Close() }).Stop()
			return s.call(http.MethodPost, "imports", file, io.Discard)
		}},
		{"asks advice on 100 rule sets", func(s *server, n int64) error {
			body := fmt.Sprintf(`{"rules":%q,"dice":[1,2,3,4,5],"advice":true}`, h.houseRules[n%100])
			return sends(http.MethodPost, "options", body)(s, n)
		}},
		{"makes keys", sends(http.MethodPost, "keys", `{"role":"watch"}`)},
		{"sends games of 100 players", sends(http.MethodPost, "games", crowdedGame())},
		{"lists those games", reads("games?limit=200")},
		{"erases itself", sends(http.MethodDelete, "household?confirm="+me.Get("household.id").Str, "")},
	}
}

// importAndUndo goes on past the end of its time, or it might never come to the second half.
func (h *hog) importAndUndo(*server, int64) error {
	s := h.server
	file := "Game,Cy,Newcomer\n" + strings.ReplaceAll(listOf(900, "#;200;150"), ",", "\n")
	imported, err := s.ask(http.MethodPost, "imports", strings.ReplaceAll(file, ";", ","))
	if err != nil {
		return err
	}
	for {
		_, err := s.ask(http.MethodDelete, "imports/"+imported.Get("id").Str, "")
		if err == nil || !strings.Contains(err.Error(), "Another import") {
			return err
		}
	}
}

// listOf writes count items between commas. Each has its number wherever the pattern has #.
func listOf(count int, pattern string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}
