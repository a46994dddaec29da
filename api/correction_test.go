package api

import "testing"

func TestCorrectingAYahtzeeToZeroRemovesEveryLaterBonus(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		playAll(game, "", perfectYahtzee)
		r.Patch(game.Path+"/turns/1", `{"dice":[6,6,6,6,5]}`).Want(200).Has("status", "finished").
			Has("players.0.totals", raw(`{"upper":105,"upper_bonus":35,"lower":185,"yahtzee_bonus":0,"total":325}`))
		r.Get(game.Path+"/turns/12").Has("[points,joker,yahtzee_bonus]", raw(`[40,true,0]`))
		r.Patch(game.Path+"/turns/1", `{"dice":[1,1,1,1,1]}`).Has("players.0.totals.total", 1575)
		r.Patch(game.Path+"/turns/1", `{"scratch":true}`).Has("players.0.totals.total", 325)
	})
}

func TestCorrectingTheUpperSumBelow63RemovesItsBonus(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		playAll(game, "", "33312 threes, 66661 sixes, 55551 fives, 22222 twos").Has("players.0.totals.total", 98)
		r.Patch(game.Path+"/turns/1", `{"dice":[3,3,4,1,2]}`).
			Has("players.0.[totals.upper,totals.upper_bonus,upper_needed]", []int{60, 0, 3}).
			Has("last_turn.upper_bonus", 0)
	})
}

func TestUndo(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		playAll(game, "", "11111 yahtzee, 41235 fours, 44444 large_straight").Has("players.0.totals.total", 194)
		r.Delete(game.Path+"/turns/2").Refused(409, "correction_conflict", "round 3 (Large straight)").Has("turn", 3)
		r.Delete(game.Path+"/turns/3").
			Has("players.0.totals.[yahtzee_bonus,total]", []int{0, 54}).
			Has("last_turn.id", 2)
		r.Delete(game.Path+"/turns/3").Refused(404, "not_found", "no turn 3")
		game.Play("", "12345", "chance").Has("last_turn.[id,round]", []int{4, 3})

		end := game.Finish("12346")
		r.Delete(game.Path+"/turns/"+end.Text("last_turn.id")).
			Has("[status,round,winners,finished_at]", raw(`["in_progress",13,[],null]`))
	})
}

func TestACorrectionIsJudgedAtItsOwnPlace(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		before := playAll(game, "", "11111 yahtzee, 41235 fours, 44444 large_straight, 12345 chance")
		turn := game.Path + "/turns/2"
		r.Patch(turn, `{"box":"yahtzee"}`).Refused(409, "box_filled", "Yahtzee").Has("options.#", 12)
		r.Patch(turn, `{"dice":[2,2,2,2,2]}`).Refused(409, "joker_box_required", "Twos")
		r.Patch(turn, `{"box":"ones"}`).Refused(409, "correction_conflict", "Five 4s must go in Fours").Has("turn", 3)
		r.Patch(game.Path+"/turns/3", `{"box":"chance"}`).
			Refused(409, "correction_conflict", "(Chance) is in the way. It has already filled that box.").
			Has("turn", 4)
		r.Patch(turn, `{"dice":[]}`).Refused(422, "invalid_dice", "not 0")
		r.Patch(turn, `{"box":""}`).Refused(422, "unknown_box", "Name the box")
		r.Patch(turn, `{"box":"fours"}`).Has("@this", raw(before.Body))
	})
}
