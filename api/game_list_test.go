package api

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestChangingDeletingAndRestoringAGame(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"],"name":"First"}`)
		r.Patch(game.Path, `{"name":null}`).Has("[name,version]", raw(`["First",1]`))
		r.Patch(game.Path, `{"name":"","played_on":"2020-01-02","abandoned":true}`).
			Has("[name,played_on,status,round,version]", raw(`[null,"2020-01-02","abandoned",null,2]`))
		game.Offer("", "12345", "ones").Refused(409, "game_over", "abandoned")
		r.Delete(game.Path+"/players/Ann").Refused(409, "game_over", "abandoned")
		r.Patch(game.Path, `{"turn_order":""}`).Refused(422, "invalid_request", "seats, any")
		r.Do("DELETE", game.Path, `{"dry_run":true}`).Refused(422, "invalid_request", "dry_run")
		r.Post(game.Path+"/restore", "please").Refused(400, "malformed_request", "not JSON")
		r.Patch(game.Path, `{"abandoned":false}`).Has("status", "in_progress")
		r.Patch(game.Path, `{"rules":"yatzy"}`).Refused(422, "invalid_request", "rules")
		before := game.Finish("12346")

		r.Delete(game.Path).Want(204)
		r.Get(game.Path).Want(404)
		r.Delete(game.Path).Want(404)
		r.Get("games").Has("items", raw(`[]`))
		r.Get("games?status=deleted").Has("items.#.[id,status,winners]", raw(`[["`+game.ID+`","deleted",[]]]`))
		const unchanged = "{status,winners,players,finished_at}"
		r.Post(game.Path+"/restore", "").Has(unchanged, raw(before.At(unchanged).Raw))
	})
}

func TestFilteringGames(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Start(`{"name":"a","players":["Ann"],"played_on":"2026-01-02"}`).Finish("12346")
		r.Start(`{"name":"b","players":["Ann","Bo"],"played_on":"2026-01-01","rules":"yatzy"}`)
		r.Start(`{"name":"c","players":["Bo"],"played_on":"2026-01-02"}`)
		deleted := r.Start(`{"name":"d","players":["Bo"],"played_on":"2026-01-03"}`)
		r.setClock(r.clock().Add(time.Hour))
		r.Delete(deleted.Path).Want(204)

		for query, want := range map[string]raw{
			"":                                   `["c","a","b"]`,
			"status=finished":                    `["a"]`,
			"status=in_progress&player=BO":       `["c","b"]`,
			"rules=yatzy":                        `["b"]`,
			"from=2026-01-02":                    `["c","a"]`,
			"to=2026-01-01":                      `["b"]`,
			"updated_since=2026-12-25T19:02:11Z": `["d","c","a","b"]`,
			"updated_since=2026-12-25T22:02:11+02:00": `["d"]`,
			"updated_since=2026-12-25T20:02:12Z":      `[]`,
		} {
			r.Get("games?"+query).Has("items.#.name", want)
		}
		for _, name := range []string{"status", "rules", "from", "to", "updated_since", "limit", "cursor"} {
			r.Get("games?"+name+"=x").Refused(422, "invalid_request", name)
		}
		r.Get("games?updated_since=9999-12-31T23:59:59-05:00").Refused(422, "invalid_request", "not a time")
		r.Get("games?player=Cy").Refused(422, "unknown_player", "Cy")
	})
}

func TestPagingWhileGamesAreAddedNeitherSkipsNorRepeats(t *testing.T) {
	scenario(t, func(r *rig) {
		add := func(i int) string {
			return r.Start(fmt.Sprintf(`{"players":["Ann"],"played_on":"2026-01-0%d"}`, 1+i%3)).ID
		}
		var existing []string
		for i := range 20 {
			existing = append(existing, add(i))
		}
		seen := map[string]int{}
		for i, cursor := 0, ""; i == 0 || cursor != ""; i++ {
			page := r.Get("games?limit=3&cursor=" + cursor).Want(200)
			for _, id := range page.At("items.#.id").Array() {
				seen[id.Str]++
			}
			cursor = page.Text("next_cursor")
			add(i)
		}
		for id, times := range seen {
			if times > 1 {
				r.T.Errorf("%s came %d times", id, times)
			}
		}
		if skipped := slices.DeleteFunc(existing, func(id string) bool { return seen[id] > 0 }); len(skipped) > 0 {
			r.T.Errorf("skipped %v", skipped)
		}
	})
}

func TestSearch(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		c := r.signUp()
		r.signUp().Start(`{"players":["Åsa"],"name":"Straße"}`)
		c.Start(`{"players":["Åsa","Bo"],"name":"a","note":"100% luck\nin the STRASSE"}`)
		renamed := c.Start(`{"players":["Bo"],"name":"Before"}`)
		c.Patch(renamed.Path, `{"name":"b ΣΊΣΥΦΟΣ","note":"it's \"snake_eyes\" or c:\\dice"}`).Want(200)
		c.Start(`{"players":["Old name"],"name":"c 1000 snakeXeyes"}`)
		c.Patch("players/Old%20name", `{"name":"Émile"}`).Want(200)

		for text, want := range map[string]string{
			"straße": "a", "åSA": "a", "A\u030asa luck": "a", "σίσυφος": "b",
			"ÉMI": "c", "bo": "ba", "  ": "cba",
			"%": "a", "0%": "a", "_": "b", "snake_eyes": "b", "'": "b", `"`: "b", `\`: "b", `:\d`: "b",
			"åsa émile": "", "before": "", "old": "", "'; DROP TABLE games; --": "",
		} {
			var initials strings.Builder
			for _, name := range c.Get("games?q=" + url.QueryEscape(text)).Want(200).At("items.#.name").Array() {
				initials.WriteString(name.Str[:1])
			}
			if got := initials.String(); got != want {
				r.T.Errorf("%q found %q, want %q", text, got, want)
			}
		}
		for _, bad := range []string{"%00", "%ff", strings.Repeat("a+", 11)} {
			c.Get("games?q="+bad).Refused(422, "invalid_request", "10 words")
		}
	})
}

func TestUndatedGamesAndSummaries(t *testing.T) {
	scenario(t, func(r *rig) {
		undated := enterTotals(r.Client, "", "Ann 200")
		r.Start(`{"players":["Ann"]}`).Play("", "12345", "chance")
		r.Get("games?undated=true").Has("items.#.id", []string{undated.ID})
		r.Get("games?undated=false").Has("items.#", 2)
		r.Get("games?view=summary").
			Has("items.0.players.0.[boxes,open_boxes,columns,totals.total]", raw(`[{},[],[],15]`))
		r.Get("games?view=brief").Refused(422, "invalid_request", "summary")
	})
}
