package api

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"dicepad/api/internal/dev/apitest"
	"dicepad/models"
)

const (
	counts    = "[imported,duplicates,skipped]"
	twoNights = "Date;Mia;Noé;Notes\n14.05.2021;206;263;\n14.05.2021;206;263;rematch\n04.06.2021;;201;\n"
)

func TestImportingAddsOnlyWhatIsNew(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("players", `{"name":"Mia"}`).Want(201)
		r.Post("imports?dry_run=true", twoNights).Has("@this", raw(`{
			"id":null,"imported":3,"duplicates":0,"differing":0,"skipped":0,"new_players":["Noé"],"remembered":null,
			"players":[{"name":"Mia","player":"Mia","new":false},{"name":"Noé","player":"Noé","new":true}],
			"warnings":[
				{"detail":"The column \"Notes\" is not a player. It was read as the games' notes.",
					"pointer":null,"sheet":null,"row":1,"column":"Notes"}
			],
			"columns":[
				{"sheet":null,"column":"A","header":"Date","role":"date","question":null,"answers":[]},
				{"sheet":null,"column":"B","header":"Mia","role":"scores","question":null,"answers":[]},
				{"sheet":null,"column":"C","header":"Noé","role":"scores","question":null,"answers":[]},
				{"sheet":null,"column":"D","header":"Notes","role":"note","question":null,"answers":[]}
			],
			"preview":[
				{"played_on":"2021-05-14","rules":"yahtzee","duplicate":false,
					"players":[{"name":"Mia","total":206},{"name":"Noé","total":263}]},
				{"played_on":"2021-05-14","rules":"yahtzee","duplicate":false,
					"players":[{"name":"Mia","total":206},{"name":"Noé","total":263}]},
				{"played_on":"2021-06-04","rules":"yahtzee","duplicate":false,"players":[{"name":"Noé","total":201}]}
			]}`))
		r.Get("players").Has("items.#", 1)

		r.Post("imports", twoNights).Has(counts, []int{3, 0, 0})
		games := r.Get("games").Has("items.#.players.#.name", raw(`[["Noé"],["Mia","Noé"],["Mia","Noé"]]`))
		r.Delete("games/" + games.Text("items.1.id")).Want(204)
		r.Patch("players/Mia", `{"name":"Maria"}`).Want(200)
		r.Post("players", `{"name":"Noah"}`).Want(201)
		r.Post("players/Noé/merge", `{"into":"Noah"}`).Want(200)

		r.Post("imports", twoNights).Has(counts, []int{0, 3, 0}).Has("new_players", raw(`[]`))
		r.Post("imports", twoNights+"04.06.2021;;201;\n04.06.2021;99;;\n").
			Has(counts, []int{2, 3, 0}).
			Has("new_players", raw(`[]`)).
			Has("warnings.1.detail", "Mia was taken to be Maria, who had that name when this file was imported before.")
		r.Get("leaderboard").Has("items.#.[name,games]", raw(`[["Noah",3],["Maria",2]]`))
		r.Post("imports?dry_run", "Mia\n123").Has("new_players", []string{"Mia"})
		r.Post("imports?dry_run", "Date,Player,Total\n2021-05-14,Mia,1\n2021-06-04,Mia,2\n2021-05-14,Noé,3").
			Has("warnings.#.row", []int{4})
		r.Post("imports", "Noé,Noah\n1,2").Refused(422, "invalid_import", "Noé and Noah are one player")
	})
}

func TestFaultsComeTogetherAndNothingIsImported(t *testing.T) {
	scenario(t, func(r *rig) {
		file := "Game,Player," + strings.Join(apitest.YahtzeeBoxes, ",") + ",Bonus,Total\n" +
			"1,Mia,3,6,9,12,18,18,20,0,25,30,0,20,30,,\n" +
			"1,Noé,,,,,,,,,,,,,,,200\n" +
			"2,Mia,3,6,9,12,15,18,20,0,25,30,0,50,30,0,218\n" +
			"3,Ola,,,,,,,,,,,,,,,1600\n"
		r.Post("imports", file).Refused(422, "invalid_import", "skip_invalid").
			Has("errors.#.[row,column]", raw(`[[2,"fives"],[2,"yahtzee"],[5,"Total"]]`))
		r.Get("players").Has("items.#", 0)

		r.Post("imports?skip_invalid=true", file).Has(counts, []int{1, 0, 2}).Has("new_players", []string{"Mia"}).
			Has("warnings.#.row", []int{4, 4, 2, 2, 5}).
			Has("warnings.0.detail", "Mia's upper bonus is written as 0, but the boxes give 35. The boxes count.").
			Has("warnings.1.detail", "Mia's total is written as 218, but the boxes give 253. The boxes count.")
		r.Get("games").Has("items.#.players.0.totals.total", []int{253})

		many := "Mia\n" + strings.Repeat("9999\n", 150)
		r.Post("imports", many).Refused(422, "invalid_import", "150").Has("errors.#", 100)
		r.Post("imports?skip_invalid", many).
			Has("warnings.#", 100).
			Has("warnings.99.detail", "There are 51 more warnings.")
		r.Post("imports", "Date,Mia\n02/03/2019,200").Refused(422, "invalid_import", "date_order")
		r.Post("imports?date_order=mdy&rules=yatzy", "Date,Mia\n02/03/2019,200").Want(200)
		r.Get("games?rules=yatzy").Has("items.0.played_on", "2019-02-03")
		r.Post("imports?date_order=ymd", twoNights).Refused(422, "invalid_request", "date_order")
		r.With("Content-Type", "multipart/form-data").Post("imports", twoNights).
			Refused(422, "invalid_import", "--data-binary")
	})
}

func TestTakingAnImportBack(t *testing.T) {
	scenario(t, func(r *rig) {
		id := r.Post("imports", twoNights).Text("id")
		stream := r.Table(r.Get("games").Text("items.0.id")).Follow("")
		stream.Next()
		kept := r.Start(`{"players":["Mia"]}`)
		r.Delete("imports/" + id).Want(204)
		stream.WantEnd()
		r.Delete("imports/"+id).Refused(404, "not_found", id)
		r.Get("games?updated_since=2000-01-01T00:00:00Z").Has("items.#.id", []string{kept.ID})
		r.Get("players").Has("items.#.name", []string{"Mia"})

		id = r.Post("imports", twoNights).Has(counts, []int{3, 0, 0}).Text("id")
		r.Post("players", `{"name":"Noah"}`).Want(201)
		r.Post("players/Noah/merge", `{"into":"Noé"}`).Want(200)
		r.Delete("imports/" + id).Want(204)
		r.Get("players/Noah").Want(200)
	})
}

func TestTakingAnImportBackLeavesOtherHouseholdsPlayersAlone(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		const onlyAPlayer = `{"format":"dicepad","version":2,"games":[],
			"players":[{"name":"Ann","merged_names":["A"]}]}`
		home, neighbour := r.signUp(), r.signUp()
		neighbour.Post("imports", onlyAPlayer).Want(200)
		home.Delete("imports/" + home.Post("imports", onlyAPlayer).Want(200).Text("id")).Want(204)
		home.Get("players").Has("items.#", 0)
		neighbour.Get("players/A").Has("name", "Ann")
	})
}

func TestSendingAnInterruptedImportAgainCompletesIt(t *testing.T) {
	scenario(t, func(r *rig) {
		rows := []string{"Mia,Noé"}
		for i := range 120 {
			rows = append(rows, fmt.Sprintf("%d,200", 100+i))
		}
		file := strings.Join(rows, "\n")
		// The database fails in the second batch.
		apitest.Exec(r.T, r.location, "CREATE UNIQUE INDEX trap ON seats (seat) WHERE total IN (175, 176)")
		r.Post("imports", file).Want(500)
		r.Get("players/Noé/stats").Has("games", 50)
		apitest.Exec(r.T, r.location, "DROP INDEX trap")
		r.restart()

		id := r.Post("imports", file).Has(counts, []int{70, 50, 0}).Text("id")
		r.Get("players/Noé/stats").Has("games", 120)
		r.Delete("imports/" + id).Want(204)
		r.Get("games").Has("items.#", 0)
	})
}

// upload sends a body that is not at hand whole, straight to the router.
func (r *rig) upload(body io.Reader, length int64) int {
	request, reply := r.Request(http.MethodPost, "imports", ""), httptest.NewRecorder()
	request.RemoteAddr, request.Body, request.ContentLength = "127.0.0.1:1", io.NopCloser(body), length
	r.server.ServeHTTP(reply, request)
	return reply.Code
}

func TestOneImportRunsAtATime(t *testing.T) {
	scenario(t, func(r *rig) {
		other := r
		if models.IsPostgres(r.location) {
			other = newRig(r.T, r.location, Config{})
		}
		body, sender := io.Pipe()
		status := make(chan int)
		go func() { status <- r.upload(body, -1) }()
		fmt.Fprint(sender, twoNights)

		other.Post("imports", twoNights).Refused(409, "conflict", "Another import")
		other.Start(`{"players":["Ann"]}`).Play("", "12345", "ones")
		sender.Close()
		if got := <-status; got != 200 {
			r.T.Errorf("the first import got status %d", got)
		}
		other.Post("imports", twoNights).Has(counts, []int{0, 3, 0})
	})
}

func TestAFileThatIsCutShortIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	for _, rows := range []int{1, 10_000} {
		start := strings.NewReader("Mia\n" + strings.Repeat("200\n", rows))
		if status := r.upload(io.MultiReader(start, iotest.ErrReader(io.ErrUnexpectedEOF)), -1); status != 400 {
			t.Errorf("after %d rows: got status %d", rows, status)
		}
	}
	r.Get("games").Has("items.#", 0)
}

func TestAFilePastTheLimitIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	for name, status := range map[string]int{
		"a sheet, by its length":   r.upload(strings.NewReader("Mia"), 64<<20+1),
		"an export, by its length": r.upload(strings.NewReader("{"), 512<<20+1),
		"a sheet of no set length": r.upload(strings.NewReader(strings.Repeat("1\n", 64<<20/2+1)), -1),
	} {
		if status != 413 {
			t.Errorf("%s: got status %d", name, status)
		}
	}
}

func TestListingImports(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("imports?name=nights.csv", twoNights).Want(200)
		r.Post("imports?name=trial&dry_run", twoNights).Want(200)
		r.Post("imports?name=a%0Ab", twoNights).Refused(422, "invalid_request", "name")
		second := r.Post("imports", "Mia\n200").Text("id")
		r.Post("imports?name=again", twoNights).Want(200)

		first := r.Get("imports?limit=2").Has("items.#.[name,games]", raw(`[["again",0],[null,1]]`))
		r.Delete("imports/" + second).Want(204)
		r.Get("imports?cursor="+first.Text("next_cursor")).
			Has("items.#.[name,games,created_at]", raw(`[["nights.csv",3,"2026-12-25T19:02:11Z"]]`))
	})
}

func TestAPreviewHasTheFirstGamesThatAreNotRefused(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("imports", "Mia\n200").Want(200)
		r.Post("imports?skip_invalid", "Mia\n9999\n"+strings.Repeat("200\n", 30)).
			Has("preview.#", 20).
			Has("preview.0.[played_on,duplicate,players.0.total]", raw(`[null,true,200]`)).
			Has("preview.1.duplicate", false)
	})
}

func TestAGuessCanBeOverruled(t *testing.T) {
	scenario(t, func(r *rig) {
		const file = "\xa3ucja;Pot;Average\n206;300;263"
		r.Post("imports?encoding=windows-1250&column=B:ignored&column=C:scores", file).
			Has("new_players", []string{"Łucja", "Average"}).
			Has("columns.#.role", []string{"scores", "ignored", "scores"}).
			Has("warnings", raw(`[]`))
		r.Post("imports?encoding=klingon", file).Refused(422, "invalid_request", "encoding")
		r.Post("imports?column=B:pot", file).Refused(422, "invalid_request", "box_name")
		r.Post("imports?column=G:date", file).Refused(422, "invalid_request", "nothing there")
		r.Post("imports?encoding=utf-8&encoding=utf-8", file).Refused(422, "invalid_request", "more than once")
	})
}

func TestACSVBringsBackNotesAndOddYears(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, target := r.signUp(), r.signUp()
		source.Post("past-games", `{"played_on":"2002-05-14","name":"Total","note":"=1+1\nin the rain",
			"players":[{"player":"Total","total":200},{"player":"-","total":0},{"player":"n/a","total":3}]}`).Want(201)
		apitest.Exec(r.T, r.location, "UPDATE games SET played_on = '0202-05-14'") // which an earlier release took
		target.Post("imports", source.Get("export?format=csv").Body).Has(counts, []int{1, 0, 0})
		target.Get("games").Has("items.0.[played_on,name,note]", []string{"0202-05-14", "Total", "=1+1\nin the rain"}).
			Has("items.0.players.#.name", []string{"Total", "-", "n/a"})
	})
}
