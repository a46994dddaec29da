package api

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"os"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// fuzzRoutes runs a target against one server. The client also holds each reply against the OpenAPI document.
func fuzzRoutes(f *testing.F, target func(c apitest.Client, game apitest.Table, text string) []apitest.Reply) {
	r := newRig(f, apitest.SQLite(f), Config{})
	game := r.Start(`{"players":["Ann","Bo"]}`)
	game.Play("Ann", "12345", "chance")
	f.Fuzz(func(t *testing.T, text string) {
		c := r.Client
		c.T = t
		for _, reply := range target(c, c.Table(game.ID), text) {
			if reply.Status >= http.StatusInternalServerError {
				t.Errorf("got %d %s", reply.Status, reply.Body)
			}
		}
	})
}

func FuzzBodies(f *testing.F) {
	for _, seed := range []string{
		`{"players":["Ann"],"rules":"yatzy","played_on":"2026-01-01"}`,
		`{"player":"Bo","dice":[1,2,3,4,5],"box":"ones","round":1}`,
		`{"dice":[4,4,4,4,4],"boxes":{"yahtzee":50,"ones":null},"yahtzee_bonus":0}`,
		`{"players":[{"player":"Ann","total":1}]}`,
		`{"seat":2,"left":false}`, `{"name":"\ud800"}`, `{"dice":[1e400]}`, `[`, ``,
	} {
		f.Add(seed)
	}
	fuzzRoutes(f, func(c apitest.Client, game apitest.Table, body string) []apitest.Reply {
		return []apitest.Reply{
			c.Post("games", body),
			c.Post("options", body),
			c.Post("past-games", body),
			c.Patch(game.Path, body),
			c.With("Idempotency-Key", "k").Post(game.Path+"/turns", body),
			c.Patch(game.Path+"/turns/1", body),
			c.Patch(game.Path+"/players/Bo", body),
		}
	})
}

func FuzzCursors(f *testing.F) {
	for _, seed := range []string{
		"games 2026-12-25/1", "games /1", "games x/-1",
		"turns 1", "nights -20261225", "players 99999999999999999999", "keys ",
	} {
		f.Add(seed)
	}
	fuzzRoutes(f, func(c apitest.Client, game apitest.Table, text string) (replies []apitest.Reply) {
		text = text[:min(len(text), 1000)]
		encoded, plain := base64.RawURLEncoding.EncodeToString([]byte(text)), url.QueryEscape(text)
		for _, list := range []string{"games", game.Path + "/turns", "nights", "players", "keys"} {
			replies = append(replies, c.Get(list+"?cursor="+encoded), c.Get(list+"?cursor="+plain))
		}
		return replies
	})
}

func FuzzImports(f *testing.F) {
	export, err := os.ReadFile(release1 + "export.json")
	if err != nil {
		f.Fatal(err)
	}
	const oneTurn = `{"format":"dicepad","version":1,"games":[{"id":"a","turn_order":"any",
		"players":[{"name":"Ann","entry":"dice"}],"turns":[{"id":1,"seat":1,"dice":[1,2,3,4,5],"box":"ones"}]}]}`
	for _, seed := range []string{string(export), twoNights, oneTurn} {
		f.Add(seed)
	}
	fuzzRoutes(f, func(c apitest.Client, _ apitest.Table, file string) []apitest.Reply {
		imported := c.Post("imports?skip_invalid=true", file)
		// Whatever was let in must also be readable.
		return []apitest.Reply{imported, c.Get("export"), c.Get("records"), c.Delete("imports/" + imported.Text("id"))}
	})
}
