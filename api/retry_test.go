package api

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func (r *rig) keyed(key string) apitest.Client { return r.With("Idempotency-Key", key) }

// postTwentyTimes checks that all get the same answer, and that only one of them is no replay.
func postTwentyTimes(r *rig, key, path, body string) (location string) {
	var firsts atomic.Int32
	locations := make([]string, 20)
	statuses := together(20, func(i int) int {
		reply := r.keyed(key).Post(path, body)
		if reply.Header.Get("Idempotent-Replayed") == "" {
			firsts.Add(1)
		}
		locations[i] = reply.Header.Get("Location")
		return reply.Status
	})
	if statuses[201] != 20 || firsts.Load() != 1 || strings.Join(locations, "") != strings.Repeat(locations[0], 20) {
		r.T.Errorf("got statuses %v, %d first answers, and locations %v", statuses, firsts.Load(), locations)
	}
	return locations[0]
}

func wantReplay(r *rig, reply apitest.Reply, status int, location string) apitest.Reply {
	r.T.Helper()
	if reply.Header.Get("Idempotent-Replayed") != "true" || reply.Header.Get("Location") != location {
		r.T.Errorf("got headers %v, want a replay at %q", reply.Header, location)
	}
	return reply.Want(status)
}

func TestAKeyedTurnIsScoredOnce(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		turns, body := game.Path+"/turns", `{"dice":[1,2,3,4,5],"box":"chance"}`
		location := postTwentyTimes(r, "turn-1", turns, body)
		r.restart()
		const reworded = `{"box": "chance", "round": null, "dice": [1, 2, 3, 4, 5]}`
		wantReplay(r, r.keyed(`"turn-1"`).Post(turns, reworded), 201, location).Has("version", 2)

		r.Delete(location).Want(200)
		wantReplay(r, r.keyed("turn-1").Post(turns, body), 201, location).Has("[version,last_turn]", raw(`[3,null]`))
		r.Get(turns).Has("items.#", 0)
	})
}

func TestAKeyedGameIsCreatedOnce(t *testing.T) {
	scenario(t, func(r *rig) {
		const body = `{"players":["Ann","Bo"]}`
		location := postTwentyTimes(r, "game-1", "games", body)
		r.restart()
		wantReplay(r, r.keyed("game-1").Post("games", body), 201, location)
		r.Get("games").Has("items.#", 1)

		r.keyed("delete").Delete(location).Want(204)
		wantReplay(r, r.keyed("delete").Delete(location), 204, "")
		wantReplay(r, r.keyed("game-1").Post("games", body), 201, location).Has("status", "deleted")
		r.Get("games").Has("items.#", 0)
	})
}

func TestAKeyServesOneRequest(t *testing.T) {
	scenario(t, func(r *rig) {
		game, other := r.Start(`{"players":["Ann"]}`), r.Start(`{"players":["Ann"]}`)
		keyed := r.keyed("k\xff")
		keyed.Table(game.ID).Offer("", "1234", "ones").Want(422)
		keyed.With("If-Match", `"1"`).Table(game.ID).Play("", "12345", "ones")
		keyed.With("If-Match", `"1"`).Table(game.ID).Play("", "12345", "ones").Has("version", 2)

		for _, reply := range []apitest.Reply{
			keyed.Table(game.ID).Offer("", "12345", "twos"),
			keyed.Table(game.ID).Offer("", "1234", "twos"),
			keyed.Table(other.ID).Offer("", "12345", "ones"),
			keyed.With("If-Match", `"9"`).Patch(game.Path, `{"name":"x"}`),
		} {
			reply.Refused(422, "idempotency_key_reused", "another request")
		}
		game.Game().Has("version", 2)
		other.Game().Has("version", 1)
		r.keyed(strings.Repeat("k", 255)).Patch(game.Path, `{}`).Want(200)
		r.keyed(strings.Repeat("k", 256)).Patch(game.Path, `{}`).Refused(422, "invalid_request", "255 bytes")
	})
}

func TestKeysLastThirtyDaysAndAreThenCleared(t *testing.T) {
	scenario(t, func(r *rig) {
		const body, day = `{"players":["Ann"]}`, 24 * time.Hour
		old := r.keyed("old").Start(body)
		r.setClock(r.clock().Add(2 * day))
		recent := r.keyed("recent").Start(body)
		r.setClock(r.clock().Add(30 * day))
		r.restart()
		apitest.Eventually(r.T, "the old key is forgotten", func() bool {
			return r.keyed("old").Start(body).ID != old.ID
		})
		r.keyed("recent").Post("games", body).Has("id", recent.ID)
	})
}

func TestATurnEnteredOnTwoPhonesIsScoredOnce(t *testing.T) {
	scenario(t, func(r *rig) {
		turns := r.Start(`{"players":["Ann"]}`).Path + "/turns"
		r.keyed("phone-1").Post(turns, `{"round":1,"dice":[1,2,3,4,5],"box":"chance"}`).Want(201)
		r.keyed("phone-2").Post(turns, `{"round":1,"dice":[1,2,3,4,5],"box":"ones"}`).
			Refused(409, "round_mismatch", "Ann is in round 2")
	})
}

func TestETags(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		if tag := game.Play("", "12345", "ones").Header.Get("ETag"); tag != `"2"` {
			r.T.Errorf("got the ETag %s", tag)
		}
		for _, read := range []string{"", "/turns", "/turns/1", "/options?dice=12345"} {
			r.With("If-None-Match", `"1", W/"2"`).Get(game.Path + read).Want(304)
			r.With("If-None-Match", `"1"`).Get(game.Path + read).Want(200)
		}
		stale := r.With("If-Match", `"1"`)
		for _, reply := range []apitest.Reply{
			stale.Table(game.ID).Offer("", "12345", "twos"),
			stale.Patch(game.Path, `{"name":"x"}`), stale.Delete(game.Path), stale.Post(game.Path+"/restore", ""),
			stale.Patch(game.Path+"/turns/1", `{"scratch":true}`), stale.Delete(game.Path + "/turns/1"),
			stale.Post(game.Path+"/players", `{"player":"Bo"}`),
			stale.Patch(game.Path+"/players/Ann", `{"seat":1}`), stale.Delete(game.Path + "/players/Ann"),
		} {
			reply.Refused(412, "version_mismatch", "version 2")
		}
		r.With("If-Match", `"2"`).Patch(game.Path, `{"name":"x"}`).Has("version", 3)
		r.With("If-Match", `*`).Patch(game.Path, `{"name":"y"}`).Has("version", 4)
	})
}
