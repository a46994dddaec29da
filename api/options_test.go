package api

import "testing"

func TestOptionsInAGame(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann","Bo"]}`)
		ids := game.Play("Ann", "12345", "chance").At("players.#.id").Array()
		for _, dice := range []string{"3,3,5,3,1", "3-3-5-3-1", "33531"} {
			r.Get(game.Path+"/options?dice="+dice).Has("player", ids[1].Str).Has("dice", []int{3, 3, 5, 3, 1}).
				Has("options.#.points", []int{1, 0, 9, 0, 5, 0, 15, 0, 0, 0, 0, 0, 15})
		}
		r.Get(game.Path+"/options?dice=33531&player=ann").
			Has("player", ids[0].Str).
			Has("options.#", 12).
			Has("options.0.total", 16)
		r.Get(game.Path+"/options").Refused(422, "invalid_dice", "five dice")
		r.Get(game.Path+"/options?dice=33537").Refused(422, "invalid_dice", "not 7")
		r.Get(game.Path+"/options?dice=33531&player=%00").Refused(422, "unknown_player", "no player")
	})
}

func TestOptionsOnACardKeptElsewhere(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("options", `{"dice":[4,4,4,4,4],"boxes":{"Yahtzee":50,"aces":5,"fours":null},"yahtzee_bonus":100}`).
			Has("options.#.[box,points,yahtzee_bonus,total]", raw(`[["fours",20,100,275]]`))
		r.Post("options", `{"dice":[4,4,4,4,4],"joker":"free","boxes":{"yahtzee":0}}`).Has("options.#", 12)
		r.Post("options", `{"dice":[6,6,5,5,1],"rules":"yatzy"}`).Has(`options.#(box=="two_pairs").points`, 22)

		for card, want := range map[string][2]string{
			`"boxes":{"fives":18}`:         {"/boxes/fives", "No dice give 18 in Fives"},
			`"boxes":{"aces":1,"ones":2}`:  {"/boxes/ones", "twice"},
			`"yahtzee_bonus":100`:          {"/yahtzee_bonus", "needs a Yahtzee"},
			`"boxes":{"chance":"a dozen"}`: {"/boxes/chance", "whole number"},
		} {
			r.Post("options", `{"dice":[1,2,3,4,5],`+card+`}`).
				Refused(422, "invalid_request", want[1]).
				Has("errors.0.pointer", want[0])
		}
		r.Post("options", `{"dice":[1,2,3,4,5],"boxes":{"a/b":null}}`).
			Refused(422, "unknown_box", "a/b").
			Has("errors.0.pointer", "/boxes/a~1b")
	})
}

func TestRules(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Get("rules").Has("next_cursor", nil).
			Has("items.#.[id,boxes.#,upper_threshold,upper_bonus,yahtzee_bonus,jokers]",
				raw(`[["yahtzee",13,63,35,100,["forced","free","none"]],["yatzy",15,63,50,0,["none"]],
				["kniffel",13,63,35,50,["best_value","bonus_only","none"]],
				["triple_yahtzee",39,63,35,100,["forced","free","none"]],
				["maxi_yatzy",20,84,100,0,["none"]],["yacht",12,0,0,0,["none"]]]`)).
			Has("items.0.boxes.0.[id,label,section]", raw(`["ones","Ones","upper"]`))
	})
}
