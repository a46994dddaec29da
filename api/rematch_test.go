package api

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func rematch(game apitest.Table) apitest.Table {
	game.T.Helper()
	return game.Table(game.Post(game.Path+"/rematch", "").Want(201).Text("id"))
}

func followingKey(maker apitest.Client, role, game string) apitest.Reply {
	maker.T.Helper()
	return maker.Post("keys", fmt.Sprintf(`{"role":%q,"game":%q,"follows":true}`, role, game)).Want(201)
}

func TestWhatARematchKeeps(t *testing.T) {
	const settings = "[rules,joker,turn_order,players.#.name]"
	scenario(t, func(r *rig) {
		first := r.Start(`{"players":["Ann","Bo","Cy"],"joker":"free","turn_order":"any","name":"Eve","note":"Cold",
			"client_id":"1","started_at":"2020-01-01T00:00:00Z"}`)
		r.Patch(first.Path+"/players/Bo", `{"left":true}`).Want(200)
		r.Patch(first.Path+"/players/Cy", `{"seat":1}`).Want(200)
		second := rematch(first)
		second.Game().
			Has(settings, raw(`["yahtzee","free","any",["Cy","Ann"]]`)).
			Has("[name,note,client_id,next_game,played_on]", raw(`[null,null,null,null,"2026-12-25"]`))
		first.Game().Has("[next_game,version]", []any{second.ID, 4})

		last := second.Path
		for _, c := range [][2]string{
			{`{"rules":"yahtzee","players":["Di","Ann"]}`, `["yahtzee","free","any",["Di","Ann"]]`},
			{`{"rules":"kniffel","turn_order":"seats"}`, `["kniffel","best_value","seats",["Di","Ann"]]`},
			{`{"joker":"none"}`, `["kniffel","none","seats",["Di","Ann"]]`},
		} {
			last = r.Post(last+"/rematch", c[0]).Want(201).Has(settings, raw(c[1])).Header.Get("Location")
		}
		r.Post(last+"/rematch", `{"joker":"forced"}`).Refused(422, "invalid_request", "forced")
		r.Post(last+"/rematch", `{"players":[]}`).Refused(422, "invalid_request", "not 0")
		r.Post(last+"/rematch", `{`).Want(400)
		r.With("If-Match", `"9"`).Post(last+"/rematch", "").Want(412)
		r.Get(last).Has("next_game", nil)
	})
}

func TestTwoPhonesGetOneRematch(t *testing.T) {
	scenario(t, func(r *rig) {
		first := r.Start(`{"players":["Ann"]}`)
		path := first.Path + "/rematch"
		ask := func(i int) apitest.Reply { return r.With("Idempotency-Key", fmt.Sprint(i)).Post(path, "") }
		var answers [12]int
		statuses := together(len(answers), func(i int) int {
			answers[i] = ask(i).Status
			return answers[i]
		})
		if statuses[201] != 1 || statuses[200] != 11 {
			r.T.Fatalf("got %v", statuses)
		}
		next := r.Get("games").Has("items.#", 2).Text("items.0.id")
		for i, status := range answers {
			wantReplay(r, ask(i), status, v1+"/games/"+next)
		}
		for _, body := range []string{`{"rules":"yatzy"}`, `{"rules":"none"}`, `{`} {
			r.With("If-Match", `"1"`).Post(path, body).Want(200).Has("[id,rules]", []string{next, "yahtzee"})
		}

		r.Delete("games/" + next).Want(204)
		first.Game().Has("next_game", next)
		another := rematch(first)
		first.Game().Has("next_game", another.ID)
	})
}

func TestAFollowingKeyStaysOnItsChain(t *testing.T) {
	scenario(t, func(r *rig) {
		house := newRules(r.Client, `{"name":"Short","lower":[]}`)
		earlier := r.Start(`{"players":["Ann"]}`)
		own := rematch(earlier)
		guest := r.As(followingKey(r.Client, "play", own.ID).Text("key"))
		guest.Get("me").Has("[game,follows]", []any{own.ID, true})
		guest.Get("rules/" + house).Want(403)

		guest.Post(own.Path+"/rematch", "").Refused(403, "forbidden", "finished")
		own.Finish("12346")
		guest.Post(own.Path+"/rematch", `{"players":["Eve"]}`).Refused(403, "forbidden", "same players")
		asker := guest.With("Idempotency-Key", "again")
		second := r.Table(rematch(asker.Table(own.ID)).ID)
		third := r.Table(r.Post(second.Path+"/rematch", `{"rules":"`+house+`"}`).Text("id"))
		r.Delete(second.Path).Want(204)
		guest.Table(third.ID).Play("", "12345", "ones")
		guest.Get("rules/" + house).Want(200)
		guest.Get(earlier.Path).Want(403)
		guest.Post("keys", `{"role":"watch","game":"`+own.ID+`"}`).Want(403)

		// Another rematch takes the deleted one's place, and leaves the third game beside the chain.
		stream := guest.Table(third.ID).Follow("")
		stream.Next()
		guest.Get(rematch(own).Path).Want(200)
		guest.Get(third.Path).Want(403)
		stream.WantEnd()
		asker.Post(own.Path+"/rematch", "").Want(403)
	})
}

func TestAFollowingKeyDoesNotReachTheEveningsSinceItsGame(t *testing.T) {
	scenario(t, func(r *rig) {
		first := r.Start(`{"players":["Ann"]}`)
		sameDay := rematch(first)
		earlyKey := r.As(followingKey(r.Client, "watch", first.ID).Text("key"))
		r.setClock(r.clock().Add(20 * time.Hour))
		nextDay := rematch(sameDay)
		afterThat := rematch(nextDay)
		r.Patch(afterThat.Path, `{"played_on":"2026-12-25"}`).Want(200)
		earlyKey.Get(afterThat.Path).Want(200)

		guest := r.As(followingKey(r.Client, "play", first.ID).Text("key"))
		stream := guest.FollowAll("")
		guest.Post(first.Path+"/rematch", "").Want(200).Has("id", sameDay.ID)
		guest.Patch(first.Path, `{"played_on":"2026-12-26"}`).Want(200) // which must not widen its reach
		stream.Next().Has("id", first.ID)
		guest.Post(sameDay.Path+"/rematch", "").Refused(403, "forbidden", "another day")
		for _, game := range []apitest.Table{nextDay, afterThat} {
			guest.Get(game.Path).Want(403)
			game.Play("", "12345", "ones")
		}
		sameDay.Play("", "12345", "ones")
		stream.Next().Has("id", sameDay.ID)

		r.Delete(nextDay.Path).Want(204)
		guest.Get(rematch(sameDay).Path).Want(200)
	})
}

func TestNoImportMakesAChainThatLeadsBackwards(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, target := r.signUp(), r.signUp()
		first := source.Start(`{"players":["Ann"],"name":"First"}`)
		second := rematch(first)
		circle := strings.Replace(source.Get("export").Body,
			`{"id":"`+second.ID+`"`, `{"next_game":"`+first.ID+`","id":"`+second.ID+`"`, 1)
		target.Post("imports", circle).Has(counts, []int{2, 0, 0})
		games := target.Get("games")
		games.Has("items.#.[next_game]", [][]any{{nil}, {games.Text("items.0.id")}})
	})
}
