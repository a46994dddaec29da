package api

import "testing"

func TestALatecomerCatchesUp(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		playAll(game, "", "12345 ones, 12345 twos")
		joined := r.Post(game.Path+"/players", `{"player":"Bo"}`).Want(201).Has("round", 1)
		r.Post(game.Path+"/players", `{"player":"bo"}`).Refused(409, "conflict", "already has a seat")
		game.Offer("Ann", "12345", "threes").Refused(409, "not_your_turn", "Bo")
		playAll(game, "Bo", "12345 ones, 12345 twos").Has("next_player", joined.Text("players.0.id"))

		r.Patch(game.Path, `{"turn_order":"any"}`).Has("turn_order", "any")
		playAll(game, "Bo", "12345 threes, 12345 fours")
		game.Finish("12346")
		r.Post(game.Path+"/players", `{"player":"Cy"}`).Refused(409, "game_over", "finished")
		r.Post(r.Start(playersBody(100)).Path+"/players", `{"player":"Cy"}`).Refused(409, "conflict", "at most 100")
	})
}

func TestLeavingAndComingBack(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann","Bo/50%"],"turn_order":"any"}`)
		ann, bo := game.Path+"/players/ann", game.Path+"/players/bo%2F50%25"
		game.Play("Bo/50%", "66666", "yahtzee")
		r.Patch(bo, `{"left":true}`).Has("players.#.rank", raw(`[1,null]`))
		game.Offer("Bo/50%", "12345", "ones").Refused(409, "player_done", "has left")
		r.Patch(ann, `{"left":true}`).Refused(409, "conflict", "last player")

		end := game.Finish("11246")
		end.Has("winners", []string{end.Text("players.0.id")})
		r.Patch(ann, `{"left":true}`).Refused(409, "game_over", "finished")
		r.Patch(game.Path, `{"abandoned":true}`).Refused(409, "game_over", "finished")
		r.Patch(bo, `{"left":false}`).Has("[status,round,finished_at,players.1.rank]", raw(`["in_progress",2,null,1]`))
		r.Patch(ann, `{"left":true}`).Refused(409, "conflict", "card is full")
		r.Get(game.Path+"/options?dice=12345&player=Ann").Refused(409, "player_done", "card is full")
	})
}

func TestMovingAndRemovingSeats(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann","Bo","Cy"]}`)
		game.Play("Ann", "12345", "chance")
		seats := game.Path + "/players/"
		r.Patch(seats+"Cy", `{"seat":1}`).
			Has("players.#.[name,seat,totals.total]", raw(`[["Cy",1,0],["Ann",2,15],["Bo",3,0]]`))
		r.Patch(seats+"Cy", `{"seat":4}`).Refused(422, "invalid_request", "1 to 3")
		r.Delete(seats+"Ann").Refused(409, "conflict", "already scored")
		r.Delete(seats+"Di").Refused(404, "not_found", "Di")
		r.Delete(seats + "Cy").Want(200)
		game.Game().Has("players.#.[name,seat,totals.total]", raw(`[["Ann",1,15],["Bo",2,0]]`))
		r.Delete(r.Start(`{"players":["Ann"]}`).Path+"/players/Ann").Refused(409, "conflict", "last player")
	})
}
