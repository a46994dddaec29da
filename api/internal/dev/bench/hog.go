package main

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"dicepad/scoring"
)

const (
	hogClients = 8
	hogTime    = 5 * time.Second
)

// habit is something that a household may do. n counts the times, from 1.
type habit struct {
	name string
	do   func(s server, n int64) error
}

// withinItsOwnLimits are the refusals that a household earns by its own haste.
var withinItsOwnLimits = regexp.MustCompile(
	`409 Conflict|invalid_import|too_large|household was deleted|was revoked|wrong keys`)

// indulge has every client repeat a habit for a while, and counts how often it was done.
func (s server) indulge(h habit) int64 {
	ctx, cancel := context.WithTimeout(s.ctx, hogTime)
	defer cancel()
	hurried := s
	hurried.ctx = ctx
	var begun, done atomic.Int64
	together(hogClients, func(int) {
		for ctx.Err() == nil {
			if err := h.do(hurried, begun.Add(1)); err == nil {
				done.Add(1)
			} else if ctx.Err() == nil && !withinItsOwnLimits.MatchString(err.Error()) {
				check(fmt.Errorf("%s: %w", h.name, err))
			}
		}
	})
	// These two wait until the server has done what the clients did not wait for.
	err := s.do("PATCH players/P0", `{"archived":false}`)
	if err == nil {
		err = s.afterOtherImports("POST imports?dry_run=true", "Date,P0\n2019-01-01,200\n", 50*time.Millisecond)
	}
	if err != nil && !withinItsOwnLimits.MatchString(err.Error()) { // it may have erased itself
		check(err)
	}
	return done.Load()
}

func (s server) afterOtherImports(route, body string, pause time.Duration) error {
	for ; ; time.Sleep(pause) {
		if err := s.do(route, body); err == nil || !strings.Contains(err.Error(), "Another import") {
			return err
		}
	}
}

// sends puts the count of times wherever the body has @.
func sends(route, body string) func(server, int64) error {
	return func(s server, n int64) error { return s.do(route, strings.ReplaceAll(body, "@", fmt.Sprint(n))) }
}

func reads(path string) func(server, int64) error { return sends("GET "+path, "") }

// becomeAHog gives a household nearly all the games and players that it may have, and returns what it can do then.
func (s server) becomeAHog() []habit {
	var houseRules []string
	for bonus := range 100 {
		definition := fmt.Sprintf(`{"name":"R","base":"yatzy","upper_bonus":%d}`, 100+bonus)
		houseRules = append(houseRules, must(s.ask("POST rules", definition)).Get("id").Str)
	}
	check(s.do("POST imports", `{"format":"dicepad","version":2,"players":[`+listOf(900, `{"name":"P#"}`, ",")+`]}`))
	s.fill(49_000)

	household := must(s.ask("GET me", "")).Get("household.id").Str
	rename := sends("PATCH players/"+must(s.ask("GET players/Ann", "")).Get("id").Str, `{"name":"Ann @"}`)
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
		{"renames a player, and reads", func(s server, n int64) error {
			if n == 1 {
				return rename(s, -1)
			}
			return s.do("GET games?q=nowhere", "")
		}},
		{"merges players", func(s server, n int64) error {
			return s.do("POST players/Bo/merge", fmt.Sprintf(`{"into":"P%d"}`, 800+n%100))
		}},
		{"imports, and takes it back", s.importAndUndo},
		{"imports a million rows", sends("POST imports", "Date,Ann\n"+strings.Repeat("some,words\n", 999_000))},
		{"stalls its uploads", func(s server, _ int64) error {
			file, writer := io.Pipe()
			defer time.AfterFunc(hogTime, func() { _ = writer.Close() }).Stop()
			request := s.request("POST imports", "")
			request.Body, request.GetBody = file, nil
			return send(request, io.Discard)
		}},
		{"asks advice on 100 rule sets", func(s server, n int64) error {
			return s.do("POST options", fmt.Sprintf(`{"rules":%q,"dice":[1,2,3,4,5],"advice":true}`, houseRules[n%100]))
		}},
		{"makes keys", sends("POST keys", `{"role":"watch"}`)},
		{"sends games of 100 players", sends("POST games", crowdedGame())},
		{"lists those games", reads("games?limit=200")},
		{"erases itself", sends("DELETE household?confirm="+household, "")},
	}
}

// importAndUndo goes on past the end of its time, or it might never come to the second half.
func (s server) importAndUndo(server, int64) error {
	imported, err := s.ask("POST imports", "Game,Cy,Newcomer\n"+listOf(900, "#,200,150", "\n"))
	if err != nil {
		return err
	}
	return s.afterOtherImports("DELETE imports/"+imported.Get("id").Str, "", 0)
}

// crowdedGame is the largest game that one request can bring.
func crowdedGame() string {
	rules := must(scoring.ParseRules("triple_yahtzee"))
	var rounds []string
	for _, box := range rules.Boxes {
		turn := fmt.Sprintf(`{"player":"P#","dice":[1,2,3,4,6],"box":%q}`, box.ID)
		rounds = append(rounds, listOf(scoring.MaxSeats, turn, ","))
	}
	return fmt.Sprintf(`{"rules":%q,"players":[%s],"turns":[%s]}`,
		rules.ID, listOf(scoring.MaxSeats, `"P#"`, ","), strings.Join(rounds, ","))
}

// listOf writes count items. Each has its number wherever the pattern has #.
func listOf(count int, pattern, separator string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i))
	}
	return strings.Join(items, separator)
}
