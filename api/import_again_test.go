package api

import (
	"strings"
	"testing"
)

const playerNames = "items.#.name"

func TestTakingAnImportBackLeavesWhatWasChangedHere(t *testing.T) {
	scenario(t, func(r *rig) {
		id := r.Post("imports", twoNights).Text("id")
		games := r.Get("games").At("items.#.id").Array()
		r.Patch("games/"+games[0].Str, `{"note":"Mine"}`).Want(200)
		r.Post("games/"+games[1].Str+"/rematch", "").Want(201)
		r.Delete("games/" + games[2].Str).Want(204)
		r.Patch("players/Noé", `{"name":"Noah"}`).Want(200)
		r.Get("imports").Has("items.0.[games,changed]", []int{3, 1})

		r.Delete("imports/" + id).Want(204)
		r.Get("games?status=finished").Has("items.#.note", []string{"Mine"})
		r.Get("games?status=deleted").Has("items.#", 0)
		again := r.Post("imports", twoNights).Has(counts, []int{2, 1, 0}).Text("id")
		r.Delete("imports/" + again).Want(204)
		r.Get("games?status=finished").Has("items.#.note", []string{"Mine"})
	})
}

func TestTakingAnImportBackKeepsANameThatWasMergedIntoOneWhoStays(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Start(`{"players":["Maria"]}`)
		id := r.Post("imports", twoNights).Text("id")
		r.Post("players/Mia/merge", `{"into":"Maria"}`).Want(200)
		r.Delete("imports/" + id).Want(204)
		r.Get("players").Has("items.#.[name,merged.#.name]", raw(`[["Maria",["Mia"]]]`))
	})
}

func TestASecondExportTellsOfWhatDiffersAndSplitsNobody(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		old, moved := r.signUp(), r.signUp()
		finished, going := old.Start(`{"players":["Mia","Bo"]}`), old.Start(`{"players":["Mia"]}`)
		finished.Finish("12346")
		first := moved.Post("imports", old.Get("export").Body).Has(counts, []int{2, 0, 0}).Text("id")

		going.Play("Mia", "12345", "ones")
		old.Patch(finished.Path+"/players/Bo", `{"seat":1}`).Want(200)
		old.Patch("players/Mia", `{"name":"Maria"}`).Want(200)
		moved.Patch("players/Bo", `{"name":"Bob"}`).Want(200)
		old.Start(`{"players":["Maria","Bo","Mia"]}`) // another Mia
		file := old.Get("export").Body
		second := moved.Post("imports", file).Has("[imported,duplicates,differing]", []int{1, 2, 1})
		stored := moved.Get("games?status=in_progress").Has("items.0.players.#.name", []string{"Mia", "Bob", "Mia (2)"})
		for _, want := range []string{stored.Text("items.1.id"), "take the earlier import back", "called Bob here"} {
			if !strings.Contains(second.At("warnings").Raw, want) {
				r.T.Errorf("no warning has %q: %s", want, second.At("warnings").Raw)
			}
		}
		stored.Has("items.1.last_turn", nil)

		moved.Delete("imports/" + first).Want(204)
		moved.Post("imports", file).Has("[imported,duplicates,differing]", []int{2, 1, 0})
		moved.Get("players").Has(playerNames, []string{"Bob", "Mia", "Mia (2)"})
		// The ids travel on, so the first household knows its own players under their new names.
		old.Post("imports", moved.Get("export").Body).Has("[imported,differing,new_players]", raw(`[0,0,[]]`))
	})
}

func TestAPlayerWhoWasTakenForAnotherIsNotAfterThatImportIsTakenBack(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		friends, home := r.signUp(), r.signUp()
		friends.Start(`{"players":["Ann"]}`)
		home.Start(`{"players":["Ann"]}`)
		file := friends.Get("export").Body
		home.Delete("imports/" + home.Post("imports", file).Text("id")).Want(204)
		home.Patch("players/Ann", `{"name":"Our Ann"}`).Want(200)
		home.Post("imports", file).Has("new_players", []string{"Ann"})
	})
}

func TestAGameThatComesBackAnotherWayIsNotStoredTwice(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		host, guest, third := r.signUp(), r.signUp(), r.signUp()
		game := host.Start(`{"players":["Ann","Bo"]}`)
		game.Finish("12346")
		guest.Post("imports", host.Get(game.Path+"/export").Body).Has(counts, []int{1, 0, 0})
		guest.Patch("players/Ann", `{"name":"The host"}`).Want(200)
		guest.Post("players", `{"name":"Me"}`).Want(201)
		guest.Post("players/Bo/merge", `{"into":"Me"}`).Want(200)
		taken := guest.Get("games/" + guest.Get("games").Text("items.0.id") + "/export").Body
		host.Post("imports", taken).Has("[imported,duplicates,differing,new_players]", raw(`[0,1,0,[]]`))

		// The second game ends as the first did, and is another game.
		rematch(game).Finish("12346")
		total := game.Game().Text("players.0.totals.total")
		third.Post("imports", "Date,Bo,Ann\n2026-12-25,"+total+","+total+"\n").Has(counts, []int{1, 0, 0})
		third.Post("imports", host.Get("export").Body).Has(counts, []int{1, 1, 0})
		guest.Post("imports", host.Get("export").Body).Has(counts, []int{1, 1, 0})
		fourth := r.signUp()
		fourth.Post("imports", host.Get("export?format=csv").Body).Has(counts, []int{2, 0, 0})
		fourth.Post("imports", host.Get("export").Body).Has(counts, []int{0, 2, 0})
	})
}

func TestAnImportWhileTwoAreMergedDoesNotOutlastTheMerge(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, home := r.signUp(), r.signUp()
		source.Start(`{"players":["Tim"]}`)
		source.Start(`{"players":["Tom"]}`)
		home.Post("imports", source.Get("export").Body).Want(200)
		tim := home.Get("players/Tim").Text("id")
		home.Post("players/Tim/merge", `{"into":"Tom"}`).Want(200)
		home.Post("imports", source.Get("export").Body).Has("differing", 0)
		home.Delete("players/Tom/merged/" + tim).Want(200)
		source.Start(`{"players":["Tim","Tom"]}`)
		home.Post("imports", source.Get("export").Body).Has("[imported,differing,warnings]", raw(`[1,0,[]]`))
	})
}

func TestAPlayerIsStillKnownAfterAnImportIsTakenBackAndNamesakesStayApart(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, home := r.signUp(), r.signUp()
		source.Start(`{"players":["Mia"]}`)
		home.Start(`{"players":["Mia"]}`)
		home.Delete("imports/" + home.Post("imports", source.Get("export").Body).Text("id")).Want(204)
		source.Patch("players/Mia", `{"name":"Maria"}`).Want(200)
		source.Start(`{"players":["Maria","Mia","Mia (2)"]}`)
		home.Post("imports", source.Get("export").Body).Has("new_players", []string{"Mia (3)", "Mia (2)"})
	})
}
