package api

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
	"dicepad/models"
)

func (r *rig) homeOwner() apitest.Client {
	r.T.Helper()
	_, secret, err := r.store.Home().CreateKey(models.Key{Role: models.Owner})
	if err != nil {
		r.T.Fatal(err)
	}
	return r.As(secret)
}

func (r *rig) signUp() apitest.Client {
	r.T.Helper()
	return r.As(r.Stranger().Post("households", `{"name":"Next door"}`).Want(201).Text("key"))
}

func newKey(maker apitest.Client, role, game string) apitest.Reply {
	maker.T.Helper()
	return maker.Post("keys", fmt.Sprintf(`{"role":%q,"game":%s}`, role, apitest.Encode(orNull(game)))).Want(201)
}

// leastCaller is written from the contract, not from the routes. "tied" admits a key that is tied to the game.
var leastCaller = map[string][]string{
	"anyone": {
		"POST /options", "GET /rules", "GET /rules/:id", "POST /households", "GET /signup",
		"POST /invitations/redeem",
		"GET /healthz", "GET /swagger.json", "GET /openapi.json", "GET /", "GET /pad/*", "GET /docs", "GET /docs/*",
	},
	"tied watch": {
		"GET /me", "GET /events", "GET /games/:id/export",
		"GET /games/:id", "GET /games/:id/events", "GET /games/:id/options", "GET /games/:id/review",
		"GET /games/:id/highlights",
		"GET /games/:id/turns", "GET /games/:id/turns/:turn",
	},
	"tied play": {
		"PATCH /games/:id",
		"POST /games/:id/turns", "PATCH /games/:id/turns/:turn", "DELETE /games/:id/turns/:turn",
		"PATCH /games/:id/players/:player", "DELETE /games/:id/players/:player",
		"GET /games/:id/revisions", "POST /games/:id/revisions/:version/restore",
	},
	"following play": {"POST /games/:id/rematch"},
	"watch": {
		"GET /games", "GET /manifest", "GET /players", "GET /players/:player", "GET /players/:player/stats",
		"GET /leaderboard", "GET /records", "GET /nights",
		"GET /seasons", "GET /players/:player/scores", "GET /played-rules", "GET /tags",
	},
	"play": {
		"POST /games", "POST /games/:id/players", "POST /keys", "POST /invitations", "POST /players", "POST /rules",
	},
	"owner": {
		"DELETE /games/:id", "POST /games/:id/restore",
		"PATCH /household", "DELETE /household", "GET /keys", "DELETE /keys/:id",
		"PATCH /players/:player", "DELETE /players/:player", "POST /players/:player/merge",
		"DELETE /players/:player/merged/:id",
		"POST /past-games", "PUT /past-games/:id", "POST /imports", "DELETE /imports/:id", "GET /export",
		"PATCH /keys/:id", "PATCH /rules/:id", "DELETE /rules/:id", "GET /imports",
	},
	"home": {"GET /metrics", "GET /server", "PATCH /server"},
}

func levelOf(t testing.TB, route string) string {
	for level, routes := range leastCaller {
		if slices.Contains(routes, route) {
			return level
		}
	}
	t.Fatalf("%s is not in leastCaller", route)
	return ""
}

func TestEveryRouteAgainstEveryKindOfCaller(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		home, neighbour := r.Client, r.signUp()
		// The game has one before it, one after it, and one that is nothing to do with it.
		before, other := home.Start(`{"players":["Ann"]}`), home.Start(`{"players":["Ann"]}`)
		game := rematch(before)
		after := rematch(game)
		following := func(role, game string) apitest.Client { return r.As(followingKey(home, role, game).Text("key")) }
		expired := following("play", game.ID)
		r.setClock(r.clock().Add(24 * time.Hour))
		revoked := newKey(home, "owner", "")
		home.Delete("keys/" + revoked.Text("id")).Want(204)
		key := func(role, game string) apitest.Client { return r.As(newKey(home, role, game).Text("key")) }
		callers := []struct {
			name    string
			client  apitest.Client
			reaches string
			refusal int
		}{
			{"no key", r.Stranger(), "", 401},
			{"a wrong key", r.As("dpk_AAAAAAAAAAAAAAAAAAAAAAAAAA"), "", 401},
			{"a revoked key", r.As(revoked.Text("key")), "", 401},
			{"an expired key", expired, "", 401},
			{"a key that follows from a later game", following("play", after.ID), "", 403},
			{"a key that follows another game", following("play", other.ID), "", 403},
			{"a following watch key", following("watch", before.ID), "tied watch", 403},
			{"a following play key", following("play", before.ID), "tied watch,tied play,following play", 403},
			{"an earlier game's key", key("play", before.ID), "", 403},
			{"another game's key", key("play", other.ID), "", 403},
			{"a tied watch key", key("watch", game.ID), "tied watch", 403},
			{"a tied play key", key("play", game.ID), "tied watch,tied play", 403},
			{"a watch key", key("watch", ""), "tied watch,watch", 403},
			{"a play key", key("play", ""), "tied watch,tied play,following play,watch,play", 403},
			{"another household's owner", neighbour, "tied watch,tied play,following play,watch,play,owner", 403},
			{"an owner key", home, "tied watch,tied play,following play,watch,play,owner,home", 0},
		}
		r.server.EndStreams() // so that a stream ends after its first event

		for _, route := range r.server.echo.Routes() {
			name := route.Method + " " + strings.TrimPrefix(route.Path, v1)
			level := levelOf(r.T, name)
			for _, caller := range callers {
				home.Post(game.Path+"/restore", "").Want(200)
				path, body := exampleRequest(home, game, route.Method, route.Path)
				status := caller.client.Do(route.Method, path, body).Status

				forAnyKey := name == "GET /me" || name == "GET /events"
				admitted := level == "anyone" || forAnyKey && caller.refusal != 401 ||
					slices.Contains(strings.Split(caller.reaches, ","), level)
				namesOwnThing := strings.Contains(route.Path, ":") && level != "anyone"
				var right bool
				switch {
				case !admitted:
					right = status == caller.refusal
				case strings.Contains(caller.name, "household") && namesOwnThing:
					right = status == http.StatusNotFound
				default:
					right = status < 500 && !slices.Contains([]int{401, 403, 404}, status)
				}
				if !right {
					r.T.Errorf("%s with %s: got status %d", name, caller.name, status)
				}
			}
		}
	})
}

// exampleRequest fills a route in with things that exist in the home household,
// so that a 404 means that they were hidden.
func exampleRequest(home apitest.Client, game apitest.Table, method, route string) (path, body string) {
	id, turn := game.ID, game.Game().Text("last_turn.id")
	if turn == "" {
		turn = game.Play("Ann", "12345", "ones").Text("last_turn.id")
	}
	player := game.Game().Text("players.0.id")
	if method != http.MethodGet && method != http.MethodDelete {
		body = `{}`
	}
	switch name := strings.TrimPrefix(route, v1); name {
	case "/games/:id/options":
		route += "?dice=12345"
	case "/games/:id/review":
		home.Delete(game.Path + "/turns/" + turn) // with no turns there is nothing to solve
	case "/games/:id/turns":
		body = apitest.TurnBody("Ann", "12345", "ones")
	case "/invitations/redeem":
		body = `{"code":"` + invite(home, `{"role":"watch"}`).Text("code") + `"}`
	case "/keys", "/invitations":
		body = `{"role":"a role that makes no key","game":"` + game.ID + `"}`
	case "/imports/:id":
		id = home.Post("imports", "Player,Total\nAnn,200").Want(200).Text("id")
	case "/rules/:id":
		id = "yahtzee" // which anyone may read. Who reaches a house rule set has a test of its own.
		if method != http.MethodGet {
			id = newRules(home, `{"name":"Ours"}`)
		}
	case "/games/:id/revisions/:version/restore":
		route = strings.Replace(route, ":version", game.Game().Text("version"), 1)
		home.Delete(game.Path + "/turns/" + turn).Want(200)
	case "/players/:player/merged/:id":
		id = home.Post("players", `{"name":"`+rand.Text()+`"}`).Text("id")
		home.Post("players/"+id+"/merge", `{"into":"`+player+`"}`).Want(200)
	case "/keys/:id":
		id = newKey(home, "watch", "").Text("id")
	}
	return strings.NewReplacer(":id", id, ":turn", turn, ":player", player, "*", "").Replace(route), body
}

func TestARouteThatDeclaresNoRoleIsRefused(t *testing.T) {
	scenario(t, func(r *rig) {
		r.server.add(route{method: http.MethodGet, path: "/forgotten", handle: getMe})
		r.Get("/forgotten").Refused(403, "forbidden", "nobody")
	})
}

func TestAnotherHouseholdsIdsFindNothing(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		theirs := r.With("Idempotency-Key", "same").Start(`{"players":["Ann"]}`)
		ann := theirs.Game().Text("players.0.id")
		neighbour := r.signUp()
		mine := neighbour.Table(neighbour.With("Idempotency-Key", "same").Start(`{"players":["Ann"]}`).ID)
		if mine.ID == theirs.ID || mine.Game().Text("players.0.id") == ann {
			r.T.Error("two households share a key or a player")
		}
		for _, reply := range []apitest.Reply{
			neighbour.Post("games", `{"players":["`+ann+`"]}`),
			neighbour.Post(mine.Path+"/players", `{"player":"`+ann+`"}`),
			mine.Offer(ann, "12345", "ones"),
			neighbour.Get(mine.Path + "/options?dice=12345&player=" + ann),
			neighbour.Get("games?player=" + ann),
		} {
			reply.Refused(422, "unknown_player", ann)
		}
		neighbour.Post("keys", `{"role":"watch","game":"`+theirs.ID+`"}`).Refused(404, "not_found", theirs.ID)
		neighbour.Get("games").Has("items.#.id", []string{mine.ID})
		neighbour.Get("keys").Has("items.#", 1)
	})
}

func TestByDefaultALocalRequestNeedsAKeyAndIsToldHowToGetOne(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, nobody := range []apitest.Client{r.Stranger(), r.Stranger().With("Host", "localhost"), r.As("wrong")} {
			nobody.Get("export").Refused(401, "unauthorized", "dicepad key")
		}
	})
}

func TestKeylessAccessIsOnlyForLocalRequests(t *testing.T) {
	scenarioWith(t, Config{Keyless: true, CORSOrigins: []string{"https://app.example"}}, func(r *rig) {
		r.Client = r.Stranger()
		r.Get("me").Has("[key,home]", raw(`[null,true]`))
		for _, header := range [][2]string{
			{"Host", "localhost:8080"}, {"Host", "[::1]"},
			{"Origin", "http://localhost:3000"}, {"Origin", "https://app.example"},
		} {
			r.With(header[0], header[1]).Get("me").Has("role", "owner")
		}
		for _, header := range [][2]string{
			{"Host", "evil.example"}, {"Host", "localhost.evil.example"},
			{"Origin", "https://evil.example"}, {"Origin", "null"},
			{"Forwarded", "for=127.0.0.1"}, {"X-Forwarded-For", "127.0.0.1"},
			{"X-Forwarded-Proto", "https"}, {"X-Real-IP", ""},
			{"Authorization", "Bearer wrong"}, {"Authorization", "Bearer"}, {"Authorization", "Basic YTpi"},
		} {
			r.With(header[0], header[1]).Get("me").Refused(401, "unauthorized", "key")
		}
		r.Get(r.Start(`{"players":["Ann"]}`).Path + "/events?key=").Want(401)

		request, reply := r.Request(http.MethodGet, "me", ""), httptest.NewRecorder()
		request.RemoteAddr = "192.0.2.7:5000"
		if r.server.ServeHTTP(reply, request); reply.Code != 401 {
			r.T.Errorf("a request from another machine got status %d", reply.Code)
		}
	})
}

func TestBrowsersOnOtherOrigins(t *testing.T) {
	scenarioWith(t, Config{Keyless: true, CORSOrigins: []string{"https://app.example"}}, func(r *rig) {
		const body = `{"players":["Ann"]}`
		for _, caller := range []apitest.Client{r.Stranger(), r.Client} {
			caller.With("Origin", "https://evil.example").Post("games", body).Refused(403, "forbidden", "origin")
			caller.With("Origin", "http://localhost:3000").Post("games", body).Refused(403, "forbidden", "origin")
			caller.With("Sec-Fetch-Site", "cross-site").Post("games", body).Refused(403, "forbidden", "origin")
		}
		app := r.With("Origin", "https://app.example").With("Sec-Fetch-Site", "cross-site")
		sent := fmt.Sprint(app.Post("games", body).Want(201).Header,
			app.With("Access-Control-Request-Method", "PATCH").Do(http.MethodOptions, "games/g_1", "").Want(204).Header)
		for _, want := range []string{
			"Allow-Origin:[https://app.example]",
			"ETag,Location,Idempotent-Replayed,Retry-After",
			"Authorization,Content-Type,Idempotency-Key,If-Match,If-None-Match",
			"PATCH",
		} {
			if !strings.Contains(sent, want) {
				r.T.Errorf("%s is missing from %s", want, sent)
			}
		}
		header := r.With("Origin", "https://evil.example").Get("rules").Header
		if header.Get("Access-Control-Allow-Origin") != "" {
			r.T.Errorf("a stranger got %v", header)
		}
	})
}
