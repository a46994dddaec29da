package api

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

const totals = "players.#.[name,totals.total]"

func restore(game apitest.Table, version any) apitest.Reply {
	game.T.Helper()
	return game.Post(fmt.Sprint(game.Path, "/revisions/", version, "/restore"), "")
}

func (r *rig) guestAt(game apitest.Table) apitest.Table {
	return r.As(newKey(r.Client, "play", game.ID).Text("key")).Table(game.ID)
}

func TestEachWriteThatTakesAResultAwayKeepsARevisionAndNoOtherDoes(t *testing.T) {
	scenario(t, func(r *rig) {
		started := r.Start(`{"players":["Ann","Bo","Cy"],"turn_order":"any"}`)
		key := r.Post("keys", `{"role":"play","label":"The table"}`)
		game := r.As(key.Text("key")).Table(started.ID)
		game.Play("Ann", "33531", "threes")
		game.Play("Ann", "12345", "chance")
		game.Patch(game.Path, `{"note":"Before"}`).Want(200)
		game.Patch(game.Path+"/turns/1", `{"box":"threes"}`).Has("version", 4)
		game.Patch(game.Path+"/players/Ann", `{"player":"ann"}`).Has("version", 4)
		game.Delete(game.Path + "/turns/1").Want(409)
		game.Get(game.Path+"/revisions").Has("items", raw(`[]`))

		r.setClock(r.clock().Add(time.Minute))
		game.Patch(game.Path+"/turns/1", `{"box":"fives"}`).Want(200)
		game.Delete(game.Path+"/turns/1?earlier=true").Has("last_turn.[id,round,total]", []int{2, 1, 15})
		game.Delete(game.Path + "/players/Cy").Want(200)
		r.Patch(game.Path+"/players/Ann", `{"player":"Di"}`).Has(totals, raw(`[["Di",15],["Bo",0]]`))
		game.Patch(game.Path, `{"note":"After"}`).Want(200)
		next := rematch(game)
		restore(game, 4).Has("[version,note,next_game]", []any{11, "Before", next.ID}).
			Has(totals, raw(`[["Ann",24],["Bo",0],["Cy",0]]`))
		game.Play("Bo", "11111", "ones").Has("last_turn.id", 3)

		list := game.Get(game.Path+"/revisions").Has("items.#.[version,action,turn.box]", raw(`[[10,"restore"],
			[7,"seat_handed_over"],[6,"seat_removed"],[5,"undo","fives"],[4,"correction","threes"]]`))
		list.Has("items.4.[at,by,players.0]", raw(`["2026-12-25T19:03:11Z",
			{"key":"`+key.Text("id")+`","label":"The table"},{"name":"Ann","total":24}]`))
		cursor := game.Get(game.Path + "/revisions?limit=2").Text("next_cursor")
		game.Delete(game.Path + "/turns/3").Want(200)
		game.Get(game.Path+"/revisions?cursor="+cursor).Has("items.#.version", []int{6, 5, 4})
		for _, missing := range []string{"3", "x", "99999999999"} {
			restore(game, missing).Refused(404, "not_found", "no revision")
		}
		restore(game.With("If-Match", `"4"`).Table(game.ID), 4).Want(412)
	})
}

func TestAGameKeepsItsNewestRevisionsAndItsFirstFinish(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"]}`)
		game.Play("Ann", "12345", "ones")
		game.Patch(game.Path+"/turns/1", `{"points":2}`).Want(200)
		finished := game.Finish("12346")
		for n := range 103 {
			game.Patch(game.Path+"/turns/1", fmt.Sprintf(`{"points":%d}`, 3+n%2)).Want(200)
		}
		version := finished.At("version").Int()
		game.Get(game.Path+"/revisions?limit=200").
			Has("[items.#,items.99.version,items.100.version]", []int64{101, version + 3, version})
		restore(game, version).Has("players", raw(finished.At("players").Raw))
	})
}

func TestARestoreFindsItsPlayersAsTheyAreNow(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann","Tim","Cy"],"turn_order":"any"}`)
		game.Play("Tim", "33531", "threes")
		tim := r.Get("players/Tim").Text("id")
		r.Patch(game.Path+"/players/Tim", `{"player":"Bo"}`).Want(200)
		r.Delete(game.Path + "/players/Cy").Want(200)
		r.Delete("players/Cy").Want(204)
		r.Post("players/Tim/merge", `{"into":"Ann"}`).Want(200)
		restore(game, 2).Refused(409, "conflict", "Ann and Tim are one player")

		r.Delete("players/Ann/merged/" + tim).Want(200)
		r.Post("players", `{"name":"Tom"}`).Want(201)
		r.Post("players/Tim/merge", `{"into":"Tom"}`).Want(200)
		restore(r.guestAt(game), 2).Refused(403, "forbidden", "give Tim a seat")
		r.guestAt(game).Patch(game.Path+"/players/Bo", `{"player":"Tom"}`).Refused(403, "forbidden", "another player")
		restore(game, 2).Has(totals, raw(`[["Ann",0],["Tom",9],["Cy",0]]`))
		r.Delete("players/Tom/merged/" + tim).Want(200)
		game.Game().Has(totals, raw(`[["Ann",0],["Tim",9],["Cy",0]]`))
	})
}

func TestAReplacedPastGameComesBackEvenIfItsRulesWereDeleted(t *testing.T) {
	scenario(t, func(r *rig) {
		rules := newRules(r.Client, `{"name":"Ours","upper_bonus":50}`)
		past := r.Post("past-games", `{"rules":"`+rules+`","players":[{"player":"Ann","total":200}]}`)
		game := r.Table(past.Text("id"))
		r.Do("PUT", "past-games/"+game.ID, `{"played_on":"2019-03-02","players":[{"player":"Bo","total":1}]}`).Want(200)
		r.Delete("rules/" + rules).Want(204)
		r.Get(game.Path+"/revisions").Has("items.#.[action,turn]", raw(`[["replacement",null]]`))
		restore(r.As(newKey(r.Client, "play", "").Text("key")).Table(game.ID), 1).Refused(403, "forbidden", "owner")
		back := restore(game, 1).Has("[played_on,"+totals+"]", raw(`[null,[["Ann",200]]]`))
		r.Get("rules/"+back.Text("rules")).Has("[name,upper_bonus]", []any{"Ours", 50})
		restore(game, 2).Want(200)
		restore(game, 1).Has("rules", back.Text("rules"))
	})
}

func TestAGameThatHasBeenOverForADayIsClosedToAllButOwners(t *testing.T) {
	scenario(t, func(r *rig) {
		const alone = `{"players":["Ann"]}`
		finished, abandoned, slow := r.Start(alone), r.Start(alone), r.Start(alone)
		finished.Finish("12346")
		r.Patch(abandoned.Path, `{"abandoned":true}`).Want(200)
		guest := r.As(newKey(r.Client, "play", "").Text("key"))
		r.setClock(r.clock().Add(24*time.Hour - time.Second))
		guest.Patch(finished.Path+"/turns/1", `{"scratch":true}`).Want(200)

		r.setClock(r.clock().Add(24 * time.Hour))
		// None of these is a change to the game itself.
		r.Patch("players/Ann", `{"name":"Anna"}`).Want(200)
		r.Delete(finished.Path).Want(204)
		r.Post(finished.Path+"/restore", "").Want(200)
		guest.Post(finished.Path+"/rematch", "").Want(201)
		r.Post("imports", twoNights).Want(200)
		imported := r.Get("games?player=Mia").Text("items.0.id")
		past := r.Post("past-games", `{"players":[{"player":"Bo","total":1}]}`).Text("id")
		for _, refused := range []apitest.Reply{
			guest.Patch(finished.Path+"/turns/1", `{"box":"twos","swap":true}`),
			guest.Delete(finished.Path + "/turns/13"),
			guest.Delete(finished.Path + "/turns/1?earlier=true"),
			guest.Patch(finished.Path, `{"note":"Mine"}`),
			guest.Patch(finished.Path+"/players/Anna", `{"player":"Newcomer"}`),
			restore(guest.Table(finished.ID), 14),
			guest.Patch(abandoned.Path, `{"abandoned":false}`),
			guest.Patch("games/"+imported, `{"played_on":"2020-01-01"}`),
			guest.Patch("games/"+past, `{"name":"Mine"}`),
		} {
			refused.Refused(403, "forbidden", "Only an owner")
		}
		r.Get("players/Newcomer").Want(404)
		guest.Table(finished.ID).Offer("Anna", "12345", "ones").Refused(409, "game_over", "")
		guest.Get(finished.Path+"/revisions").Has("items.#", 1)
		guest.Table(slow.ID).Play("Anna", "12345", "ones")

		r.Delete(finished.Path + "/turns/13").Want(200)
		guest.Table(finished.ID).Finish("12346")
	})
}

func TestAMergeIsUndoneWithWhatHappenedSince(t *testing.T) {
	scenario(t, func(r *rig) {
		before := r.Start(`{"players":["Tim","Bo"]}`)
		r.Start(`{"players":["Tom"]}`)
		tim := r.Get("players/Tim").Text("id")
		r.Post("players/Tim/merge", `{"into":"Tom"}`).Has("merged", raw(`[{"id":"`+tim+`","name":"Tim"}]`))
		r.Get("players").Has("items.#.[name,merged.#]", raw(`[["Bo",0],["Tom",1]]`))
		version := before.Finish("12346").At("version").Int()
		since := r.Start(`{"players":["Tim"]}`)
		r.Patch("players/Tom", `{"name":"Tim"}`).Want(200)

		r.Delete("players/Bo/merged/"+tim).Refused(404, "not_found", "merged into Bo")
		r.Delete("players/Tim/merged/"+tim).Has("[id,name,merged]", []any{tim, "Tim (2)", []int{}})
		before.Game().Has("[version,players.0.id,last_turn.round]", []any{version + 2, tim, 13})
		since.Game().Has("players.0.name", "Tim")
		r.Delete("players/Tim/merged/" + tim).Want(404)
	})
}

func TestAGameSentAgainMustHaveTurnsThatItHasOrHad(t *testing.T) {
	scenario(t, func(r *rig) {
		const threes = `{"player":"Ann","dice":[3,3,5,3,1],"box":"threes"}`
		const ones = `{"player":"Bo","points":2,"box":"ones"}`
		const fives = `{"player":"Ann","dice":[3,3,5,3,1],"box":"fives"}`
		send := func(settings, turns string) apitest.Reply {
			return r.Post("games", `{"client_id":"1","players":["Ann","Bo"],`+settings+`"turns":[`+turns+`]}`)
		}
		game := r.Table(send("", threes+","+ones).Want(201).Text("id"))
		send("", threes).Want(200)
		send("", fives+","+ones).Refused(409, "conflict", "other turns").Has("game", game.ID)
		send("", ones).Refused(409, "conflict", "other turns")
		send("", threes+","+threes).Refused(409, "conflict", "other turns")
		send(`"rules":"yatzy",`, threes).Refused(409, "conflict", "other rules")

		r.Patch(game.Path+"/turns/1", `{"box":"fives"}`).Want(200)
		r.Patch("players/Ann", `{"name":"Anna"}`).Want(200)
		r.Patch(game.Path+"/players/Bo", `{"player":"Cy","seat":1}`).Want(200)
		send("", threes+","+ones).Want(200)
		send("", fives+","+ones).Want(200)
		r.Get("players/Ann").Want(404)
		for _, other := range []string{"Bo", "Cy", "Nobody"} {
			send("", strings.Replace(threes, "Ann", other, 1)).Refused(409, "conflict", "other turns")
		}
	})
}

func TestPointsThatHoldABonusAreToldOfTheDice(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	game := r.Start(`{"players":["Ann"]}`)
	game.Play("Ann", "44444", "yahtzee")
	for box, points := range map[string]int{"large_straight": 140, "fours": 120, "chance": 130, "ones": 100} {
		r.Post(game.Path+"/turns", fmt.Sprintf(`{"box":%q,"points":%d}`, box, points)).
			Refused(422, "invalid_points", "send its dice: the bonus of 100")
	}
	r.Post(game.Path+"/turns", `{"box":"large_straight","points":141}`).Refused(422, "invalid_points", "nearest is 40")
}

func TestASeatThatWasHandedOverIsNoLongerAMergedPlayers(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Tim","Bo"],"turn_order":"any"}`)
		tim := r.Get("players/Tim").Text("id")
		r.Post("players", `{"name":"Tom"}`).Want(201)
		r.Post("players/Tim/merge", `{"into":"Tom"}`).Want(200)
		r.Patch(game.Path+"/players/Tom", `{"player":"Cy"}`).Want(200)
		r.Delete("players/Tom/merged/" + tim).Want(200)
		r.Post(game.Path+"/players", `{"player":"Tom"}`).Want(201)
		game.Play("Tom", "66666", "yahtzee")
		game.Game().Has(totals, raw(`[["Cy",0],["Bo",0],["Tom",50]]`))
	})
}

func TestATiedKeyCannotSwapCardsByARestore(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	game := r.Start(`{"players":["Ann","Bo"]}`)
	game.Play("Ann", "66666", "yahtzee")
	for _, step := range [][2]string{{"Ann", "X"}, {"Bo", "Ann"}, {"X", "Bo"}} {
		r.Patch(game.Path+"/players/"+step[0], `{"player":"`+step[1]+`"}`).Want(200)
	}
	restore(r.guestAt(game), 2).Refused(403, "forbidden", "another player")
}
