package api

import (
	"fmt"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// pastBoxes add up to 63 + 35 + 155.
const pastBoxes = `{"ones":3,"twos":6,"threes":9,"fours":12,"fives":15,"sixes":18,
	"three_of_a_kind":20,"four_of_a_kind":0,"full_house":25,
	"small_straight":30,"large_straight":0,"yahtzee":50,"chance":30}`

// enterTotals enters a past game from results written as "Ann 200, Bo 150".
func enterTotals(c apitest.Client, day, results string) apitest.Table {
	c.T.Helper()
	var players []string
	for result := range strings.SplitSeq(results, ", ") {
		name, total, _ := strings.Cut(result, " ")
		players = append(players, fmt.Sprintf(`{"player":%q,"total":%s}`, name, total))
	}
	body := fmt.Sprintf(`{"played_on":%s,"players":[%s]}`, apitest.Encode(orNull(day)), strings.Join(players, ","))
	return c.Table(c.Post("past-games", body).Want(201).Text("id"))
}

// smallHistory enters these games, not in this order. 1 2 3 4 6 in every box gives 16 + 30 + 16 = 62.
//
//	no date  Ann 300, Bo 100
//	1 Jan    Ann 353 (boxes, with one bonus), Bo 200
//	1 Jan    Ann 200, Bo 200, Cy 150
//	2 Jan    Ann 90
//	3 Jan    Ann 62 (dice), Bo 61 (dice, Ones scratched), Cy left
//	4 Jan    Ann 180, Cy 220
//
// There is also a game of Yatzy, and three that do not count.
func smallHistory(r *rig) (diceGame apitest.Table) {
	enterTotals(r.Client, "2026-01-04", "Ann 180, Cy 220")
	r.Post("past-games", `{"played_on":"2026-01-01","players":[
		{"player":"Ann","boxes":`+pastBoxes+`,"yahtzee_bonus":100},
		{"player":"Bo","total":200}]}`).Want(201)
	enterTotals(r.Client, "2026-01-01", "Ann 200, Bo 200, Cy 150")
	enterTotals(r.Client, "2026-01-02", "Ann 90")
	enterTotals(r.Client, "", "Ann 300, Bo 100")
	diceGame = r.Start(`{"players":["Bo","Cy","Ann"],"played_on":"2026-01-03"}`)
	r.Post(diceGame.Path+"/turns", `{"player":"Bo","dice":[1,2,3,4,6],"box":"ones","scratch":true}`).Want(201)
	diceGame.Play("Cy", "66666", "yahtzee")
	r.Patch(diceGame.Path+"/players/Cy", `{"left":true}`).Want(200)
	diceGame.Finish("12346")

	const yatzy = `{"rules":"yatzy","players":[{"player":"Bo","total":370},{"player":"Ann","total":10}]}`
	r.Post("past-games", yatzy).Want(201)
	r.Delete(enterTotals(r.Client, "2026-01-05", "Bo 999, Ann 1").Path).Want(204)
	r.Start(`{"players":["Ann","Di"]}`).Play("Ann", "66666", "yahtzee")
	r.Patch(r.Start(`{"players":["Bo"]}`).Path, `{"abandoned":true}`).Want(200)
	return diceGame
}

const standings = ".#.[name,games,contested,wins,win_rate,average,best]"

func TestFigures(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Get("records").Has("items.#.[value,holders]|@flatten:{\"deep\":true}", raw(`[null,null,null,null,null,null]`))
		smallHistory(r)
		r.Get("leaderboard").Has("items"+standings,
			raw(`[["Ann",6,5,4,0.8,197.5,353],["Cy",2,2,1,0.5,185,220],["Bo",4,4,1,0.25,140.25,200]]`))
		r.Get("leaderboard?rules=yatzy").Has("items"+standings, raw(`[["Bo",1,1,1,1,370,370],["Ann",1,1,0,0,10,10]]`))
		r.Get("leaderboard?from=2026-01-02&to=2026-01-02").Has("items"+standings, raw(`[["Ann",1,0,0,null,90,90]]`))

		r.Get("players/ann/stats").
			Has("[median,worst,upper_bonus_rate,yahtzees,win_streak,longest_win_streak]", raw(`[190,62,0.5,2,0,3]`)).
			Has("box_averages.[ones,fives,yahtzee,chance]", raw(`[2,7.5,25,23]`)).
			Has("head_to_head.#.[name,wins,losses,ties]", raw(`[["Bo",3,0,1],["Cy",1,1,0]]`))
		r.Get("players/Cy/stats").
			Has("[upper_bonus_rate,yahtzees,box_averages.ones,win_streak]", raw(`[null,0,null,1]`))
		r.Get("players/Di/stats").
			Has("[games,average,median,best,worst,win_rate,head_to_head]", raw(`[0,null,null,null,null,null,[]]`))

		r.Get("records").Has("items.#.[id,value,holders.#.name,holders.0.played_on]", raw(`[
			["highest_total",353,["Ann"],"2026-01-01"],
			["lowest_total",61,["Bo"],"2026-01-03"],
			["most_yahtzees",2,["Ann"],"2026-01-01"],
			["widest_win",200,["Ann"],null],
			["narrowest_win",1,["Ann"],"2026-01-03"],
			["longest_win_streak",3,["Ann"],"2026-01-03"]]`))
		r.Get("records?to=2026-01-01").Has("items.4.value", 153)

		nights := r.Get("nights?limit=3").Has("items.#.played_on", []string{"2026-01-04", "2026-01-03", "2026-01-02"})
		enterTotals(r.Client, "2026-02-01", "Bo 353")
		r.Get("nights?cursor="+nights.Text("next_cursor")).
			Has("items.#.[played_on,games]", raw(`[["2026-01-01",2]]`)).
			Has("items.0.standings"+standings, raw(`[
				["Ann",2,2,2,1,276.5,353],
				["Bo",2,2,1,0.5,200,200],
				["Cy",1,1,0,0,150,150]]`))
		r.Get("records").Has("items.0.holders.#.name", []string{"Ann", "Bo"})
	})
}

func TestChangesShowInTheFiguresAtOnce(t *testing.T) {
	scenario(t, func(r *rig) {
		game := smallHistory(r)
		const day = "leaderboard?from=2026-01-03&to=2026-01-03"
		r.Patch(game.Path+"/turns/1", `{"dice":[1,1,1,2,3],"scratch":false}`).Want(200)
		r.Get(day).Has("items.#.[name,wins,best]", raw(`[["Bo",1,64],["Ann",0,62]]`))
		r.Post("players/Bo/merge", `{"into":"Di"}`).Want(200)
		r.Get(day).Has("items.0.name", "Di")
		r.Delete(game.Path).Want(204)
		r.Get(day).Has("items.#", 0)
		last := r.Post(game.Path+"/restore", "").Text("last_turn.id")
		r.Get(day).Has("items.#", 2)
		r.Delete(game.Path + "/turns/" + last).Want(200)
		r.Get(day).Has("items.#", 0)
	})
}

func TestPastGames(t *testing.T) {
	scenario(t, func(r *rig) {
		game := enterTotals(r.With("Idempotency-Key", "k"), "", "Ann 200, Bo 0")
		const reworded = `{"players":[{"total":200,"player":"Ann","boxes":null},{"player":"Bo","total":0}]}`
		r.With("Idempotency-Key", "k").Post("past-games", reworded).Has("id", game.ID)
		r.Get("games").
			Has("items.#", 1).
			Has("items.0.[status,played_on,last_turn,round,winners.#]", raw(`["finished",null,null,null,1]`)).
			Has("items.0.players.0.[entry,boxes.ones,open_boxes,upper_needed,totals]", raw(`["total",null,[],null,
				{"upper":null,"upper_bonus":null,"lower":null,"yahtzee_bonus":null,"total":200}]`))
		r.Get("games?to=2030-01-01").Has("items.#", 0)
		r.Table(game.ID).Offer("Ann", "12345", "ones").Refused(409, "game_over", "finished")
		r.Delete(game.Path+"/players/Bo").Refused(409, "conflict", "already scored")
		r.Patch(game.Path, `{"turn_order":"any"}`).Refused(409, "conflict", "past game")

		cabin := `{"name":"Cabin","players":[{"player":"Cy","boxes":` + pastBoxes + `}]}`
		r.Do("PUT", "past-games/"+game.ID, cabin).Want(200)
		game.Game().
			Has("[name,version,players.#,players.0.entry,players.0.totals.total]", raw(`["Cabin",2,1,"boxes",253]`))
		r.Do("PUT", "past-games/"+r.Start(`{"players":["Ann"]}`).ID, `{"players":[{"player":"Ann","total":1}]}`).
			Refused(409, "conflict", "turn by turn")

		for fields, want := range map[string][2]string{
			``:                                      {"/players/0", "either a total"},
			`,"total":1576`:                         {"/players/0/total", "0 to 1575"},
			`,"boxes":{"ones":3}`:                   {"/players/0/boxes", "Twos is missing"},
			`,"boxes":{"fives":18}`:                 {"/players/0/boxes/fives", "18 in Fives"},
			`,"total":250,"boxes":` + pastBoxes:     {"/players/0/total", "253, not 250"},
			`,"total":1},{"player":"ann","total":2`: {"/players/1/player", "named twice"},
		} {
			r.Post("past-games", `{"players":[{"player":"Ann"`+fields+`}]}`).
				Refused(422, "invalid_request", want[1]).
				Has("errors.0.pointer", want[0])
		}
	})
}

func TestSeasonsAndTheirRatings(t *testing.T) {
	scenario(t, func(r *rig) {
		enterTotals(r.Client, "2025-12-31", "Ann 200, Bo 100")
		enterTotals(r.Client, "2026-01-01", "Ann 100, Bo 200")
		enterTotals(r.Client, "2026-06-01", "Ann 100")
		enterTotals(r.Client, "", "Cy 100")
		first := r.Get("seasons?limit=1").
			Has("items.#.[year,games]", raw(`[[2026,2]]`)).
			Has("items.0.standings.#.[name,rating]", raw(`[["Bo",1016],["Ann",984]]`))
		r.Get("seasons?cursor="+first.Text("next_cursor")).Has("items.#.year", []int{2025})
		// Over both years, Bo's win from 32 points behind is worth 17.47.
		r.Get("leaderboard").Has("items.#.[name,rating]", raw(`[["Bo",1001],["Ann",999],["Cy",1000]]`))
		r.Get("players/Ann/stats?to=2025-12-31").Has("rating", 1016)
		r.Get("players/Ann/stats?rules=yatzy").Has("rating", 1000)
	})
}

func TestScoresAndPlayedRules(t *testing.T) {
	scenario(t, func(r *rig) {
		smallHistory(r)
		r.Get("played-rules").Has("items.#.[rules,name,games]", raw(`[["yahtzee","Yahtzee",6],["yatzy","Yatzy",1]]`))
		const score = "items.#.[played_on,total,rank,players]"
		r.Get("players/Cy/scores").Has(score, raw(`[["2026-01-04",220,1,2],["2026-01-01",150,3,3]]`))
		r.Get("players/Nobody/scores").Refused(404, "not_found", "Nobody")

		first := r.Get("players/Bo/scores?limit=2").Has(score, raw(`[["2026-01-03",61,2,2],["2026-01-01",200,1,3]]`))
		enterTotals(r.Client, "2026-02-01", "Bo 123")
		r.Get("players/Bo/scores?cursor="+first.Text("next_cursor")).
			Has(score, raw(`[["2026-01-01",200,2,2],[null,100,2,2]]`))
	})
}
