package api

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/dev/apitest"
)

func TestTheManifestHasEveryGameThatIsNotDeleted(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		r.Get("manifest").Has("games", raw(`[]`))
		kept, deleted := r.Start(`{"players":["Ann"]}`), r.Start(`{"players":["Ann"]}`)
		theirs := r.signUp().Start(`{"players":["Ann"]}`)
		kept.Play("Ann", "12345", "ones")
		r.Delete(deleted.Path).Want(204)
		r.Get("manifest").Has("games", raw(`[{"id":"`+kept.ID+`","version":2}]`))

		asked := "games?id=" + strings.Join([]string{deleted.ID, kept.ID, theirs.ID, kept.ID, "g_000000000000"}, "&id=")
		r.Get(asked).Has("items.#.[id,turns]", []any{[]any{kept.ID, nil}})
		r.Get(asked+"&view=full").Has("items.#.turns", raw("["+r.Get(kept.Path+"/turns").At("items").Raw+"]"))
		r.Get(asked+"&view=full&status=deleted").Has("items.#.[id,turns]", []any{[]any{deleted.ID, []int{}}})
		r.Get("games?id="+theirs.ID).Has("items", raw(`[]`))
		for _, query := range []string{"id=", "id=%00", strings.Repeat("&id="+kept.ID, 201)} {
			r.Get("games?"+query).Refused(422, "invalid_request", "up to 200 times")
		}
	})
}

func TestTheManifestOfManyGamesIsWholeAndOnePageHoldsTheGamesAskedFor(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	r.Post("imports", manyGames(5001, "Ann,Bo")).Has("imported", 5001)
	ids := r.Get("manifest").Has("games.#", 5001).At("games.#.id").Array()
	query := url.Values{}
	for _, id := range ids[len(ids)-200:] {
		query.Add("id", id.Str)
	}
	r.Get("games?view=summary&"+query.Encode()).Has("[items.#,next_cursor]", []any{200, nil})
}

func TestAPageOfLargeGamesWithTheirTurnsIsCutShort(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	var players, turns []string
	for n := range 100 {
		players = append(players, fmt.Sprintf(`"P%d"`, n))
	}
	for _, box := range r.Get("rules/triple_yahtzee").At("boxes.#.id").Array() {
		for _, player := range players {
			turns = append(turns, `{"player":`+player+`,"scratch":true,"box":`+box.Raw+`}`)
		}
	}
	for range 9 {
		r.Start(`{"rules":"triple_yahtzee","players":[` + strings.Join(players, ",") + `],"turns":[` +
			strings.Join(turns, ",") + `]}`)
	}
	first := r.Get("games?view=full").Has("[items.#,items.7.turns.#]", []int{8, 3900})
	r.Get("games?view=full&cursor="+first.Text("next_cursor")).Has("[items.#,next_cursor]", []any{1, nil})
}

func TestEveryJSONReplyToAGetHasAnETagThatIsHonoured(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	game := r.Start(`{"players":["Ann"],"rules":"yacht"}`)
	game.Finish("12346")
	going := r.Start(`{"players":["Ann"]}`)
	r.server.EndStreams()
	tags := map[string]string{}
	for _, route := range r.server.echo.Routes() {
		path := strings.NewReplacer(
			"rules/:id", "rules/yatzy", ":id/options", going.ID+"/options?dice=12345",
			":id", game.ID, ":turn", "1", ":player", "Ann", "*", "",
		).Replace(route.Path)
		if route.Method != http.MethodGet {
			continue
		}
		reply := r.Get(path).Want(200)
		if !strings.HasPrefix(reply.Header.Get("Content-Type"), "application/json") {
			continue
		}
		tags[path] = reply.Header.Get("ETag")
		for _, sent := range []string{tags[path], "W/" + tags[path], `"other", ` + tags[path]} {
			if again := r.With("If-None-Match", sent).Get(path).Want(304); again.Header.Get("ETag") != tags[path] {
				t.Errorf("%s has the ETag %s, and then %s", path, tags[path], again.Header.Get("ETag"))
			}
		}
		r.With("If-None-Match", `"other"`).Get(path).Want(200)
	}
	if len(tags) < 20 {
		t.Errorf("only these routes gave JSON: %v", tags)
	}
	r.Patch("players/Ann", `{"name":"ANN"}`).Want(200)
	for _, path := range []string{"players", "manifest", "games", game.Path + "/export"} {
		r.With("If-None-Match", tags[v1+"/"+path]).Get(path).Want(200)
	}
	r.in("de").With("If-None-Match", tags[v1+"/rules"]).Get("rules").Want(200)
}

func TestAnExportsETagFollowsAllThatItHolds(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	game, rules := r.Start(`{"players":["Ann"]}`), newRules(r.Client, `{"name":"Ours"}`)
	for _, write := range [][3]string{
		{"DELETE", game.Path}, {"POST", "players", `{"name":"Bo"}`}, {"PATCH", "players/Bo", `{"archived":true}`},
		{"PATCH", "rules/" + rules, `{"archived":true}`}, {"PATCH", "household", `{"name":"Us"}`},
		{"PATCH", "players/Ann", `{"name":"Anna"}`},
	} {
		withIt := r.With("If-None-Match", r.Get("export").Header.Get("ETag"))
		withIt.Get("export").Want(304)
		r.Do(write[0], write[1], write[2])
		withIt.Get("export").Want(200)
	}
}

func TestNoListRepeatsOrSkipsAnItemBecauseAnotherIsAddedBetweenItsPages(t *testing.T) {
	scenario(t, func(r *rig) {
		enter := func(rules, day, player string, total int) {
			r.Post("past-games", fmt.Sprintf(`{"rules":%q,"played_on":%q,"players":[{"player":%q,"total":%d}]}`,
				rules, day, player, total)).Want(201)
		}
		for n, name := range []string{"Bo", "Émile", "cy", "Zoë", "Di"} {
			enter("yahtzee", fmt.Sprint(2001+n, "-06-01"), name, 100+n/2)
			enter("yahtzee", "2003-06-01", "Mia", 200)
			enter(newRules(r.Client, `{"name":"Ours"}`), "2003-06-01", "Mia", 200)
			r.Post("imports", fmt.Sprintf("Player,Total\nMia,%d", n)).Want(200)
			newKey(r.Client, "watch", "")
		}
		added := 0
		// Each new item comes before, among or after those that there are.
		add := func(isMiasList bool) {
			added++
			name, day := fmt.Sprintf("%c%d", "AM"[added%2], added), fmt.Sprint(2000+added%8, "-06-0", 1+added%2)
			enter("yahtzee", day, name, []int{300, 101, 5}[added%3])
			enter(newRules(r.Client, `{"name":"More"}`), day, name, 1)
			if isMiasList {
				enter("yahtzee", day, "Mia", 100)
			}
		}
		for _, list := range [][2]string{
			{"players?", "id"}, {"leaderboard?", "player"}, {"players/Mia/scores?", "game"},
			{"played-rules?", "rules"}, {"rules?house=true", "id"}, {"nights?", "played_on"}, {"seasons?", "year"},
			{"games?", "id"}, {"imports?", "id"}, {"keys?", "id"}, {"records?", "id"},
		} {
			path, field := list[0], "items.#."+list[1]
			all, seen := r.Get(path+"&limit=200").At(field).Array(), map[string]int{}
			for pages, cursor := 0, ""; pages == 0 || cursor != ""; pages++ {
				page := r.Get(fmt.Sprint(path, "&limit=", 1+len(all)/4, "&cursor=", cursor)).Want(200)
				for _, item := range page.At(field).Array() {
					seen[item.Raw]++
				}
				if cursor = page.Text("next_cursor"); pages < 3 {
					add(strings.Contains(path, "Mia"))
				}
			}
			if len(all) < 2 || slices.ContainsFunc(all, func(item gjson.Result) bool { return seen[item.Raw] != 1 }) {
				r.T.Errorf("%s had %v, and its pages %v", path, all, seen)
			}
		}
	})
}
