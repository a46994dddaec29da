package api

import (
	"fmt"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func TestAGameNeverStartsAfterItsFirstTurn(t *testing.T) {
	scenario(t, func(r *rig) {
		const turn = `{"box":"ones","scratch":true,"at":"2026-07-04T18:01:10Z"}`
		for _, start := range []string{`null`, `"2026-07-05T10:00:00Z"`} {
			r.Post("games", `{"players":["Ann"],"started_at":`+start+`,"turns":[`+turn+`]}`).
				Has("[started_at,played_on]", []string{"2026-07-04T18:01:10Z", "2026-07-04"})
		}
		game := r.Start(`{"players":["Ann"]}`)
		r.Post(game.Path+"/turns", turn).Want(201)
		game.Game().Has("started_at", "2026-07-04T18:01:10Z")

		const again = `{"started_at":"2026-07-04T19:00:00Z","client_id":"second"}`
		next := r.Post(game.Path+"/rematch", again).Want(201).
			Has("[started_at,played_on,client_id]", []string{"2026-07-04T19:00:00Z", "2026-07-04", "second"}).
			Text("id")
		r.Delete("games/" + next).Want(204)
		r.Post(game.Path+"/rematch", again).Want(200).Has("[id,status]", []string{next, "deleted"})
		r.Post(r.Start(`{"players":["Bo"]}`).Path+"/rematch", again).
			Refused(409, "conflict", "second").Has("game", next)
	})
}

func TestOneEveningIsOneNight(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Patch("household", `{"time_zone":"America/New_York"}`).Want(200)
		at := func(local string) {
			moment, err := time.Parse(time.RFC3339, "2027-01-"+local+":00-05:00")
			if err != nil {
				r.T.Fatal(err)
			}
			r.setClock(moment)
		}
		begin := func(local, day string) apitest.Table {
			r.T.Helper()
			at(local)
			game := r.Start(`{"players":["Ann"]}`)
			game.Game().Has("played_on", "2027-01-"+day)
			return game
		}
		first := begin("01T22:00", "01")
		at("01T23:30")
		first.Play("Ann", "12345", "ones")
		begin("02T04:31", "02")
		begin("02T04:30", "01").Play("Ann", "12345", "ones")
		at("02T05:59")
		rematch(first).Game().Has("played_on", "2027-01-01")
		begin("02T06:00", "02")

		deleted := begin("03T23:00", "03")
		deleted.Play("Ann", "12345", "ones")
		r.Delete(deleted.Path).Want(204)
		begin("04T00:30", "04")
		r.Post("games", `{"players":["Ann"],"started_at":"2027-01-02T05:30:00Z"}`).Has("played_on", "2027-01-01")
	})
}

func TestADayThatCanOnlyBeASlipIsRefusedUnlessTheGameHasIt(t *testing.T) {
	scenario(t, func(r *rig) {
		const results = `"players":[{"player":"Ann","total":200}]`
		past := r.Post("past-games", `{`+results+`}`).Text("id")
		send := func(day string) []apitest.Reply {
			on := fmt.Sprintf(`{"played_on":%q`, day)
			return []apitest.Reply{
				r.Patch("games/"+past, on+`}`), r.Do("PUT", "past-games/"+past, on+`,`+results+`}`),
				r.Post("games", on+`,"players":["Ann"]}`), r.Post("past-games", on+`,`+results+`}`),
			}
		}
		for day, isGood := range map[string]bool{
			"1899-12-31": false, "1900-01-01": true, "2027-12-25": true, "2027-12-27": false, "0202-05-14": false,
		} {
			for _, reply := range send(day) {
				if !isGood {
					reply.Refused(422, "invalid_request", day).Has("errors.0.pointer", "/played_on")
				} else {
					reply.Has("played_on", day)
				}
			}
		}
		apitest.Exec(r.T, r.location, "UPDATE games SET played_on = '0202-05-14'")
		for _, reply := range send("0202-05-14")[:2] {
			reply.Want(200)
		}
	})
}
