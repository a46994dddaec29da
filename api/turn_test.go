package api

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// playAll plays turns written as "dice box, dice box".
func playAll(game apitest.Table, player, turns string) (last apitest.Reply) {
	game.T.Helper()
	for turn := range strings.SplitSeq(turns, ",") {
		words := strings.Fields(turn)
		last = game.Play(player, words[0], words[1])
	}
	return last
}

const perfectYahtzee = `66666 yahtzee, 11111 ones, 22222 twos, 33333 threes, 44444 fours, 55555 fives, 66666 sixes,
	66666 three_of_a_kind, 66666 four_of_a_kind, 66666 full_house,
	66666 small_straight, 66666 large_straight, 66666 chance`

func TestPerfectGames(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		end := playAll(game, "", perfectYahtzee)
		end.Has("players.0.totals",
			raw(`{"upper":105,"upper_bonus":35,"lower":235,"yahtzee_bonus":1200,"total":1575}`)).
			Has("status", "finished").Has("winners", []string{end.Text("players.0.id")}).
			Has("round", nil).Has("next_player", nil).Has("finished_at", "2026-12-25T19:02:11Z").
			Has("players.0.open_boxes", raw(`[]`)).Has("players.0.upper_needed", 0)
		game.Offer("Ann", "12345", "chance").Refused(409, "game_over", "finished")
		r.Get(game.Path+"/options?dice=12345").Refused(409, "game_over", "finished")

		playAll(r.Start(`{"players":["Ann"],"rules":"yatzy"}`), "", `66666 yatzy, 11111 ones, 22222 twos, 33333 threes,
			44444 fours, 55555 fives, 66666 sixes, 66666 one_pair, 66655 two_pairs, 66666 three_of_a_kind,
			66666 four_of_a_kind, 12345 small_straight, 23456 large_straight, 66655 full_house, 66666 chance`).
			Has("players.0.totals", raw(`{"upper":105,"upper_bonus":50,"lower":219,"yahtzee_bonus":0,"total":374}`)).
			Has("joker", "none").Has("status", "finished")
	})
}

func TestMistakesThatScorePadsMake(t *testing.T) {
	scenario(t, func(r *rig) {
		for turns, want := range map[string]raw{
			"33345 three_of_a_kind":                   `[18,false,0,0,18]`,
			"12334 small_straight":                    `[30,false,0,0,30]`,
			"34466 small_straight":                    `[0,false,0,0,0]`,
			"14444 full_house":                        `[0,false,0,0,0]`,
			"66666 sixes, 55555 fives, 44123 fours":   `[8,false,35,0,98]`,
			"66666 sixes, 55551 fives, 44423 fours":   `[12,false,0,0,62]`,
			"12346 yahtzee, 44444 fours":              `[20,true,0,0,20]`,
			"12346 yahtzee, 41235 fours, 44444 lgstr": `[40,true,0,0,44]`,
			"11111 yahtzee, 41235 fours, 44444 lgstr": `[40,true,0,100,194]`,
		} {
			playAll(r.Start(`{"players":["Ann"]}`), "", turns).
				Has("last_turn.[points,joker,upper_bonus,yahtzee_bonus,total]", want)
		}

		game := r.Start(`{"players":["Ann","Bo"]}`)
		game.Play("Ann", "11234", "ones")
		game.Play("Bo", "66666", "yahtzee").
			Has("players.#.name", []string{"Ann", "Bo"}).
			Has("players.#.rank", []int{2, 1})
	})
}

func TestIllegalTurnsSayWhyAndListTheLegalBoxes(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann","Bo"]}`)
		game.Offer("Bo", "12345", "chance").Refused(409, "not_your_turn", "It is Ann's turn")
		game.Play("Ann", "44444", "yahtzee")
		before := game.Play("Bo", "12345", "chance")

		game.Offer("Ann", "44444", "chance").
			Refused(409, "joker_box_required", "Five 4s must go in Fours while it is open").
			Has("options", raw(`[{"box":"fours","points":20,"joker":true,"upper_bonus":0,"yahtzee_bonus":100,
				"total":170,"expected_total":null,"best":null}]`))
		game.Offer("Ann", "12345", "yahtzee").
			Refused(409, "box_filled", "Yahtzee is already filled").
			Has("options.#", 12)
		game.Game().Has("@this", raw(before.Body))
	})
}

func TestAScratchWritesZeroAndATieHasTwoWinners(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann","Bo","Cy"]}`)
		game.Play("Ann", "11123", "ones")
		game.Play("Bo", "11123", "ones")
		r.Post(game.Path+"/turns", `{"player":"Cy","dice":[1,1,1,2,3],"box":"ones","scratch":true}`).Want(201).
			Has("players.2.boxes.ones", 0).Has("last_turn.scratch", true)
		end := game.Finish("22334")
		end.Has("players.#.rank", []int{1, 1, 3}).
			Has("winners", []string{end.Text("players.0.id"), end.Text("players.1.id")})

		page := r.Get(game.Path+"/turns?limit=30").Has("items.#", 30).Has("items.0.id", 1)
		r.Get(game.Path+"/turns?cursor="+page.Text("next_cursor")).
			Has("items.#", 9).
			Has("items.0.id", 31).
			Has("next_cursor", nil)
		r.Get("rules?cursor="+page.Text("next_cursor")).Refused(422, "invalid_request", "cursor")
		r.Get(game.Path+"/turns/40").Refused(404, "not_found", "no turn 40")
	})
}

func TestBadTurnsNameTheCauseAndChangeNothing(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Start(`{"players":["Cy"]}`)
		game := r.Start(`{"players":["Ann","Bo"]}`)
		before := game.Game()
		dice := func(dice string) string { return `{"player":"Ann","box":"ones","dice":` + dice + `}` }
		with := func(fields string) string { return `{"dice":[1,2,3,4,5],` + fields + `}` }
		for _, c := range []struct {
			body        string
			status      int
			code, cause string
		}{
			{dice(`[1,2,3,4]`), 422, "invalid_dice", "not 4"},
			{dice(`[1,2,3,4,5,6]`), 422, "invalid_dice", "not 6"},
			{dice(`[1,2,3,4,0]`), 422, "invalid_dice", "not 0"},
			{dice(`[1,2,3,4,7]`), 422, "invalid_dice", "not 7"},
			{dice(`[1,2,3,4,2.5]`), 422, "invalid_dice", "whole number with no decimal point, not 2.5"},
			{dice(`[1,2,3,4,99999999999999999999]`), 422, "invalid_dice", "whole number"},
			{dice(`[1,2,3,4,"3"]`), 422, "invalid_dice", "whole number with no decimal point, not text"},
			{dice(`[1,2,3,4,null]`), 422, "invalid_dice", "not null"},
			{dice(`null`), 422, "invalid_dice", "five dice"},
			{dice(`"12345"`), 422, "invalid_dice", "must be a list"},
			{with(`"player":"Ann"`), 422, "unknown_box", "Name the box"},
			{with(`"player":"Ann","box":"one_pair"`), 422, "unknown_box", `"one_pair"`},
			{with(`"player":"Ann","box":1`), 422, "invalid_request", `"box" must be text`},
			{with(`"player":"Ann","box":"ones","score":5`), 422, "invalid_request", `"score"`},
			{with(`"player":"Ann","box":"ones","round":0`), 422, "invalid_request", "round 0"},
			{with(`"player":"Ann","box":"ones","box":"twos"`), 400, "malformed_request", `"box" is given twice`},
			{with(`"box":"ones"`), 422, "invalid_request", "Name the player"},
			{with(`"player":"Cy","box":"ones"`), 422, "unknown_player", "Cy"},
			{with(`"player":"Nobody","box":"ones"`), 422, "unknown_player", "Nobody"},
			{dice(`[1,2,3,4,5]`) + ` x`, 400, "malformed_request", "trailing text"},
			{``, 400, "malformed_request", "empty"},
			{`null`, 422, "invalid_dice", "five dice"},
			{`[]`, 422, "invalid_request", "JSON object"},
			{`dice=12345`, 400, "malformed_request", "not JSON"},
			{`{"box":1,`, 400, "malformed_request", "not JSON"},
			{with(`"player":"` + strings.Repeat("a", 64<<10) + `"`), 413, "too_large", "64 KiB"},
		} {
			r.Post(game.Path+"/turns", c.body).Refused(c.status, c.code, c.cause)
		}
		game.Game().Has("@this", raw(before.Body))
		form := r.With("Content-Type", "application/x-www-form-urlencoded")
		form.Post(game.Path+"/turns", "\ufeff"+dice(`[1,2,3,4,5]`)).Want(201)
	})
}

func TestManyClientsAtOnce(t *testing.T) {
	scenario(t, func(r *rig) {
		statuses := together(64, func(i int) int {
			game := r.Post("games", fmt.Sprintf(`{"players":["Player %d"]}`, i%8))
			for _, box := range apitest.YahtzeeBoxes[:5] {
				if turn := r.Table(game.Text("id")).Offer("", "12345", box); turn.Status != 201 {
					return turn.Status
				}
			}
			return game.Status
		})
		if statuses[201] != 64 {
			r.T.Errorf("got statuses %v, want only 201", statuses)
		}

		game := r.Start(`{"players":["Ann"]}`)
		statuses = together(16, func(int) int { return game.Offer("Ann", "66612", "sixes").Status })
		if want := map[int]int{201: 1, 409: 15}; !maps.Equal(statuses, want) {
			r.T.Errorf("racing for one box: got statuses %v, want %v", statuses, want)
		}
		game.Game().Has("version", 2).Has("players.0.totals.total", 18)
	})
}

func TestTurnsWithoutDice(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		turns := game.Path + "/turns"
		r.Post(turns, `{"box":"fives","points":17}`).
			Refused(422, "invalid_points", "15 and 20").
			Has("errors.0.pointer", "/points")
		r.Post(turns, `{"box":"fives","points":"15"}`).Refused(422, "invalid_points", "whole number")
		r.Post(turns, `{"box":"fives","points":15,"dice":[5,5,1,2,3]}`).Refused(422, "invalid_points", "give 10")
		r.Post(turns, `{"box":"fives","scratch":false}`).Refused(422, "invalid_dice", "points")

		r.Post(turns, `{"box":"yahtzee","points":50,"dice":[]}`).Want(201).Has("players.0.entry", "dice")
		r.Post(turns, `{"box":"ones","scratch":true}`).Want(201)
		r.Post(turns, `{"box":"chance","points":30}`).Refused(409, "joker_box_required", "Sixes").Has("options.#", 1)
		r.Post(turns, `{"box":"sixes","points":30}`).Want(201)
		game.Play("", "12345", "chance")
		r.restart()
		r.Get(turns).Has("items.#.[dice.#,scratch,points,yahtzee_bonus]",
			raw(`[[0,false,50,0],[0,true,0,0],[0,false,30,100],[5,false,15,0]]`))

		r.Patch(turns+"/1", `{"box":"twos"}`).Refused(422, "invalid_points", "50").Has("errors.0.pointer", "/box")
		r.Patch(turns+"/2", `{"scratch":false}`).Refused(422, "invalid_dice", "points")
		r.Patch(turns+"/2", `{"points":5,"box":"chance","swap":true}`).
			Refused(409, "joker_box_required", "Five 1s")
		r.Patch(turns+"/2", `{"points":6,"box":"chance","swap":true}`).Has("players.0.boxes.[ones,chance]", []int{1, 6})
		r.Patch(turns+"/1", `{"points":0}`).Has("players.0.totals.total", 37)
	})
}
