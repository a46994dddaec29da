package api

import (
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func TestASheetRepeatsGamesThatGotHereAnotherWay(t *testing.T) {
	scenario(t, func(r *rig) {
		smallHistory(r)
		const header = "Date,Cy,Bo,Ann\n"
		for rows, duplicates := range map[string][]bool{
			"2026-01-03,,61,62":                        {true}, // scored from dice, and Cy left
			"2026-01-04,220,,180\n2026-01-04,220,,180": {true, false},
			"2026-01-04,180,,220":                      {false},
			"2026-01-05,220,,180":                      {false},
			"2026-01-04,220,,":                         {false},
			",,100,300":                                {false}, // with no date, equal totals prove too little
		} {
			r.Post("imports?dry_run", header+rows).Has("preview.#.duplicate", duplicates)
		}
		const row = "2026-01-04,220,,180\n"
		r.Post("imports?dry_run&rules=kniffel", header+row).Has(counts, []int{1, 0, 0})

		r.Post("imports", header+row+row).Has(counts, []int{1, 1, 0})
		r.Post("imports", header+row+row).Has(counts, []int{0, 2, 0})
		r.Post("imports", header+row+row+row).Has(counts, []int{1, 2, 0})
	})
}

func TestAResultIsKnownAfterRenamesAndMerges(t *testing.T) {
	scenario(t, func(r *rig) {
		enterTotals(r.Client, "2026-01-04", "Ann 180, Cy 220")
		r.Patch("players/Ann", `{"name":"Anne"}`).Want(200)
		r.Patch("players/Anne", `{"name":"Annie"}`).Want(200)
		r.Post("players", `{"name":"Cyril"}`).Want(201)
		r.Post("players/Cy/merge", `{"into":"Cyril"}`).Want(200)
		r.Post("imports", "Date,Anne,Cy\n2026-01-05,100,200\n2026-01-04,180,220").
			Has(counts, []int{1, 1, 0}).
			Has("new_players", raw(`[]`))
		r.Get("players/Annie/stats").Has("games", 2)

		r.Post("players", `{"name":"Ann"}`).Want(201)
		r.Post("imports", "Date,Ann,Cy\n2026-01-04,180,220").Has(counts, []int{0, 1, 0})
	})
}

func TestRenamesSurviveAnExport(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		old, moved := r.signUp(), r.signUp()
		// Two players were once called Mia, and the one in the sheet had another name before.
		old.Post("players", `{"name":"Mia"}`).Want(201)
		old.Patch("players/Mia", `{"name":"Amelia","archived":true}`).Want(200)
		old.Post("players", `{"name":"Little one"}`).Want(201)
		old.Patch("players/Little one", `{"name":"Mia"}`).Want(200)
		old.Post("imports", twoNights).Want(200)
		old.Patch("players/Mia", `{"name":"Maria"}`).Want(200)
		old.Patch("players/Noé", `{"name":"Noe"}`).Want(200)
		old.Post("players", `{"name":"Noah"}`).Want(201)
		old.Post("players/Noe/merge", `{"into":"Noah"}`).Want(200)

		moved.Post("imports", old.Get("export").Body).Want(200)
		for _, household := range []apitest.Client{old, moved} {
			household.Post("imports", twoNights+"05.06.2021;150;160;\n").
				Has(counts, []int{1, 3, 0}).
				Has("new_players", raw(`[]`))
			household.Get("leaderboard").Has("items.#.[name,games]", raw(`[["Noah",4],["Maria",3]]`))
			household.Get("players").Has("items.#.archived", []bool{true, false, false})
		}
		guests := old.Get("games/" + old.Get("games").Text("items.0.id") + "/export").Want(200).Body
		if strings.Contains(guests, "former_names") || strings.Contains(guests, "little one") {
			r.T.Errorf("a guest was given %s", guests)
		}
	})
}
