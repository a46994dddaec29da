package api

import (
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func TestRenamingAPlayer(t *testing.T) {
	scenario(t, func(r *rig) {
		ann := r.Post("players", `{"name":"ann"}`).Want(201).Header.Get("Location")
		r.Post("players", `{"name":"ANN "}`).Refused(409, "name_taken", "ann")
		r.Post("players", `{"name":"p_aaaaaaaaaaaa"}`).Refused(422, "invalid_request", "looks like an id")
		game := r.Start(`{"players":["Bo","Ann"]}`)
		stream := game.Follow("")
		stream.Next()

		r.Patch(ann, `{"name":"bo"}`).Refused(409, "name_taken", "Bo")
		r.Patch(ann, `{"name":"Ann"}`).Has("name", "Ann")
		stream.Next().Has("[version,players.1.name]", raw(`[2,"Ann"]`))
		r.Patch("players/ann", `{"name":"Zoë"}`).Want(200)
		r.Get("players/Ann").Refused(404, "not_found", "Ann")
		r.Get("players").Has("items.#.name", []string{"Bo", "Zoë"})

		r.Delete(ann).Refused(409, "conflict", "has games")
		r.Delete(game.Path + "/players/zoë").Want(200)
		r.Delete(ann).Want(204)
		r.Get(ann).Want(404)
	})
}

func TestMergingPlayers(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Annie","Bo"]}`)
		annie := game.Play("Annie", "12345", "chance").Text("players.0.id")
		r.Start(`{"players":["Anne"]}`)
		ann := r.Post("players", `{"name":"Ann"}`).Text("id")
		r.Post("players/Annie/merge", `{"into":"Bo"}`).Refused(409, "conflict", "same game")
		r.Post("players/Annie/merge", `{"into":"Nobody"}`).Refused(422, "unknown_player", "Nobody")
		r.Post("players/Annie/merge", `{"into":"Anne"}`).Has("name", "Anne")
		r.Post("players/Anne/merge", `{"into":"Ann"}`).Has("id", ann)
		r.Post("players/Ann/merge", `{"into":"Annie"}`).Refused(409, "conflict", "already one player")

		game.Game().Has("[version,players.0.id,last_turn.player,players.0.totals.total]", []any{4, ann, ann, 15})
		game.Play("Bo", "12345", "chance")
		game.Play(annie, "12345", "ones")
		r.Get("games?player=annie").Has("items.#", 2)
		r.Get("players").Has("items.#.name", []string{"Ann", "Bo"})
		r.Post("games", `{"players":["Annie","Anne"]}`).Refused(422, "invalid_request", "Ann is named twice")
		r.Patch("players/Bo", `{"name":"Annie"}`).Refused(409, "name_taken", "Ann")
		r.Patch("players/Ann", `{"name":"Annie"}`).Want(200)
		r.Get("players/"+annie).Has("[id,name]", []string{ann, "Annie"})
	})
}

func TestArchivingAPlayer(t *testing.T) {
	scenario(t, func(r *rig) {
		game := enterTotals(r.Client, "", "Ann 200, Bo 100")
		figures := r.Get("leaderboard").Body
		r.Patch("players/Ann", `{"archived":true}`).Has("[name,archived]", raw(`["Ann",true]`))
		r.Get("players").Has("items.#.archived", []bool{true, false})
		r.Get("leaderboard").Has("@this", raw(figures))
		game.Game().Has("version", 1)

		r.Patch("players/Ann", `{}`).Refused(422, "invalid_request", "empty").Has("errors.0.pointer", "/name")
		r.Patch("players/Ann", `{"name":"Bo","archived":false}`).Refused(409, "name_taken", "Bo")
		r.Patch("players/Ann", `{"name":"Anne"}`).Has("archived", true)
		r.Patch("players/Anne", `{"name":"Ann","archived":false}`).Want(200)
		r.Get("players/Ann").Has("archived", false)
	})
}

func TestAPlayerNamedLikeARouteIsAPlayer(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	for _, name := range []string{"events", "export", "stats", "merge"} {
		r.Post("players", `{"name":"`+name+`"}`).Want(201)
		r.Get("players/"+name).Has("name", name)
		r.Do("HEAD", "players/"+name, "").Want(200)
	}
	r.Do("HEAD", "events", "").Want(405)
	r.Do("HEAD", r.Start(`{"players":["Ann"]}`).Path+"/events", "").Want(405)
}
