package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// keptOffline is a whole game of two, with a turn each minute from 18:01 on Christmas Eve.
func keptOffline(clientID string, turns int) string {
	var played []string
	for i := range turns {
		played = append(played, fmt.Sprintf(`{"player":%q,"dice":[1,2,3,4,6],"box":%q,"at":"2026-12-24T18:%02d:00Z"}`,
			[]string{"Ann", "BO"}[i%2], apitest.YahtzeeBoxes[i/2], i+1))
	}
	return fmt.Sprintf(`{"players":["Ann","Bo"],"client_id":%q,"started_at":"2026-12-24T19:00:00+01:00","turns":[%s]}`,
		clientID, strings.Join(played, ","))
}

func TestAWholeGameIsOneRequest(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Post("games", keptOffline("eve", 26)).Want(201).
			Has("[status,version,client_id,played_on]", raw(`["finished",1,"eve","2026-12-24"]`)).
			Has("[started_at,finished_at]", []string{"2026-12-24T18:00:00Z", "2026-12-24T18:26:00Z"}).
			Has("created_at", "2026-12-25T19:02:11Z")
		r.Table(game.Text("id")).Game().Has("@this", raw(game.Body))
		r.Get("games/"+game.Text("id")+"/turns").Has("items.1.[id,at]", raw(`[2,"2026-12-24T18:02:00Z"]`))
		r.Get("leaderboard").Has("items.#.best", []int{62, 62})
	})
}

func TestARefusedTurnRefusesTheWholeGame(t *testing.T) {
	scenario(t, func(r *rig) {
		whole := keptOffline("eve", 26)
		unknownLater := strings.Replace(whole, `"chance"`, `"fluke"`, 1)
		for _, c := range []struct {
			body, code, pointer string
			options             int
		}{
			{strings.Replace(unknownLater, `"twos"`, `"ones"`, 1), "box_filled", "/turns/2", 12},
			{unknownLater, "unknown_box", "/turns/24", 0},
			{strings.Replace(whole, `"BO"`, `"Ann"`, 1), "not_your_turn", "/turns/1", 0},
			{strings.Replace(whole, `"BO"`, `"Cy"`, 1), "unknown_player", "/turns/1", 0},
			{strings.Replace(whole, `4,6]`, `4,7]`, 1), "invalid_dice", "/turns/0", 0},
			{strings.Replace(whole, `4,6]`, `4,"6"]`, 1), "invalid_dice", "/turns/0/dice/4", 0},
			{strings.Replace(whole, `18:03:00Z`, `teatime`, 1), "invalid_request", "/turns/2", 0},
			{strings.TrimSuffix(whole, "]}") + `,{"player":"Ann","box":"ones","points":1}]}`,
				"game_over", "/turns/26", 0},
		} {
			refused := r.Post("games", c.body).Has("[code,errors.0.pointer]", []string{c.code, c.pointer})
			if got := len(refused.At("options").Array()); got != c.options {
				r.T.Errorf("%s came with %d options", c.code, got)
			}
		}
		r.Get("games").Has("items.#", 0)
		r.Get("players").Has("items.#", 0)
	})
}

func TestOnlyAWholeGameMayBeLarge(t *testing.T) {
	scenario(t, func(r *rig) {
		padded := func(size int) string { return `{"players":["Ann"]` + strings.Repeat(" ", size-19) + "}" }
		r.With("Idempotency-Key", "k").Post("games", padded(512<<10)).Want(201)
		r.Post("games", padded(512<<10+1)).Refused(413, "too_large", "512 KiB")
		r.Post("past-games", padded(65<<10)).Refused(413, "too_large", "64 KiB")
	})
}

func TestAWrongClockNeverCostsATurn(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Patch("household", `{"time_zone":"America/Los_Angeles"}`).Want(200)
		r.Post("games", `{"players":["Ann"],"started_at":"2026-02-18T01:00:00Z"}`).Has("played_on", "2026-02-17")
		game := r.Start(`{"players":["Ann"],"started_at":"2031-01-01T00:00:00Z"}`)
		game.Game().Has("[started_at,played_on]", []string{"2026-12-25T19:02:11Z", "2026-12-25"})
		for i, c := range [][2]string{
			{"2031-01-01T00:00:00Z", "2026-12-25T19:02:11Z"},
			{"9999-12-31T23:59:59-12:00", "2026-12-25T19:02:11Z"},
			{"0000-01-01T00:00:00Z", "2026-12-25T19:02:11Z"},
			{"1970-01-01T00:00:00.5Z", "1970-01-01T00:00:00Z"},
		} {
			turn := fmt.Sprintf(`{"box":%q,"scratch":true,"at":%q}`, apitest.YahtzeeBoxes[i], c[0])
			r.Post(game.Path+"/turns", turn).Has("last_turn.at", c[1])
		}
		r.Post("imports", `{"format":"dicepad","version":2,"games":[{"id":"a","turn_order":"any",
			"started_at":"2099-01-01T00:00:00Z","players":[{"name":"Bo","entry":"dice"}]}]}`).Want(200)
		r.Get("games?player=Bo").Has("items.0.started_at", "2026-12-25T19:02:11Z")
	})
}

func TestGamesOfADayAreInTheOrderInWhichTheyBegan(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, game := range []string{"20 Bo", "18 Ann", "21 Bo", "19 Ann", "18 Cy"} {
			hour, winner, _ := strings.Cut(game, " ")
			body := `{"name":%q,"players":[%q,"Di"],"turn_order":"any","started_at":"2026-12-24T%s:00:00Z"}`
			table := r.Start(fmt.Sprintf(body, game, winner, hour))
			table.Play(winner, "66665", "chance")
			table.Finish("12346")
		}
		var names []string
		for page := r.Get("games?limit=1"); ; page = r.Get("games?limit=1&cursor=" + page.Text("next_cursor")) {
			names = append(names, page.Text("items.0.name"))
			if page.Text("next_cursor") == "" {
				break
			}
		}
		if want := []string{"21 Bo", "20 Bo", "19 Ann", "18 Cy", "18 Ann"}; !slices.Equal(names, want) {
			r.T.Errorf("got %v, want %v", names, want)
		}
		r.Get("records").Has(`items.#(id=="highest_total").holders.#.name`, strings.Fields("Ann Cy Ann Bo Bo"))
	})
}

func TestAGameThatIsSentAgainIsStoredOnce(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		c, body := r.signUp(), keptOffline("eve", 3)
		statuses := together(12, func(int) int { return c.Post("games", body).Status })
		if statuses[201] != 1 || statuses[200] != 11 {
			r.T.Fatalf("got %v", statuses)
		}
		game := c.Table(c.Get("games?client_id=eve").Has("items.#", 1).Text("items.0.id"))
		c.Get("games?client_id=").Refused(422, "invalid_request", "1 to 64")
		c.Get("games?client_id=Eve").Has("items.#", 0)
		r.signUp().Post("games", body).Want(201)

		c.Post("games", keptOffline("eve", 4)).Refused(409, "conflict", "3 turns, not 4").Has("game", game.ID)
		c.Post("games", `{"players":["Ann","Cy"],"client_id":"eve"}`).
			Refused(409, "conflict", "other players").
			Has("game", game.ID)
		ids := game.Game().At("players.#.id").Raw
		c.Post("games", `{"client_id":"eve","players":`+ids+`}`).Want(200)

		c.Delete(game.Path + "/turns/3").Want(200)
		c.Post(game.Path+"/players", `{"player":"Di"}`).Want(201)
		c.Patch("players/Ann", `{"name":"Anna"}`).Want(200)
		c.Delete(game.Path).Want(204)
		for range 2 {
			c.With("Idempotency-Key", "k").Post("games", body).Want(200).
				Has("[id,status]", []string{game.ID, "deleted"})
		}
		c.Get("players").Has("items.#.name", []string{"Anna", "Bo", "Di"})

		for _, bad := range []string{"", strings.Repeat("é", 65), "a\x00"} {
			c.Post("games", `{"players":["Ann"],"client_id":`+apitest.Encode(bad)+`}`).
				Refused(422, "invalid_request", "1 to 64")
		}
	})
}

func TestAnImportDropsAClientIDThatIsTaken(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, target := r.signUp(), r.signUp()
		source.Post("games", keptOffline("taken", 1)).Want(201)
		source.Post("games", keptOffline("free", 1)).Want(201)
		target.Start(`{"players":["Cy"],"client_id":"taken"}`)
		target.Post("imports", source.Get("export").Body).
			Has(counts, []int{2, 0, 0}).
			Has("warnings.#.pointer", []string{"/games/0"})
		target.Get("games").Has("items.#.[client_id]", raw(`[["taken"],["free"],[null]]`))
		target.Post("games", keptOffline("free", 1)).Want(200)
	})
}

func TestNotes(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann"],"note":"Two\nlines"}`)
		r.Patch(game.Path, `{"name":"Named"}`).Has("note", "Two\nlines")
		r.Patch(game.Path, `{"note":"`+strings.Repeat("é", 2000)+`"}`).Has("version", 3)
		r.Patch(game.Path, `{"note":"`+strings.Repeat("é", 2001)+`"}`).Refused(422, "invalid_request", "2000")
		r.Patch(game.Path, `{"note":"\u0000"}`).Refused(422, "invalid_request", "control")
		r.Patch(game.Path, `{"note":""}`).Has("note", nil)

		const past = `{"players":[{"player":"Ann","total":1}]`
		id := r.Post("past-games", past+`,"note":"On the lid"}`).Has("note", "On the lid").Text("id")
		r.Do("PUT", "past-games/"+id, past+"}").Has("note", nil)
	})
}

func TestAGuestTakesOneGameHome(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		host, guestsHome := r.signUp(), r.signUp()
		host.Patch("household", `{"name":"Secret household"}`).Want(200)
		base := newRules(host, `{"name":"Secret base","base":"yatzy","lower":[]}`)
		rules := newRules(host, `{"name":"Ours","base":"`+base+`"}`)
		game := host.Start(`{"players":["Ann","Secret name"],"rules":"` + rules + `",
			"note":"Secret note","client_id":"Secret id"}`)
		host.Post("players", `{"name":"Secret alias"}`).Want(201)
		host.Post("players/Secret%20alias/merge", `{"into":"Ann"}`).Want(200)
		host.Patch("players/Secret%20name", `{"name":"Bo"}`).Want(200)
		guest := r.As(newKey(host, "watch", game.ID).Text("key"))
		guest.Get(game.Path+"/export").Refused(409, "conflict", "finished")
		played, next := game.Finish("12346"), rematch(game)

		file := guest.Get(game.Path + "/export").Want(200).Body
		for _, secret := range []string{"Secret", base, next.ID, "time_zone"} {
			if strings.Contains(file, secret) {
				r.T.Errorf("%s is in %s", secret, file)
			}
		}
		guestsHome.Post("imports", file).Has(counts, []int{1, 0, 0}).Has("new_players", []string{"Ann", "Bo"})
		guestsHome.Get("games").Has("items.0.players.#.boxes", raw(played.At("players.#.boxes").Raw))
		guestsHome.Get("rules?house=true").Has("items.6.[name,base]", []string{"Ours", "yatzy"})
		host.Post("imports", file).Has(counts, []int{0, 1, 0})
	})
}
