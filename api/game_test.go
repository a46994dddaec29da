package api

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func TestAGameAfterItsFirstTurn(t *testing.T) {
	scenario(t, func(r *rig) {
		created := r.Post("games", `{"players":["Ann","Bo"]}`).Want(201).Has("version", 1).Has("last_turn", nil)
		id, ann, bo := created.Text("id"), created.Text("players.0.id"), created.Text("players.1.id")
		r.Get(created.Header.Get("Location")).Has("id", id)

		r.setClock(r.clock().Add(89*time.Second + time.Millisecond))
		turn := r.Table(id).Play("ann", "33531", "Threes")
		turn.Has("@this", raw(fmt.Sprintf(`{"id":%q,"name":null,"rules":"yahtzee","joker":"forced","turn_order":"seats",
			"status":"in_progress","version":2,"round":1,"next_player":%q,"winners":[],"played_on":"2026-12-25",
			"note":null,"tag":null,"client_id":null,"next_game":null,"started_at":"2026-12-25T19:02:11Z",
			"created_at":"2026-12-25T19:02:11Z","updated_at":"2026-12-25T19:03:40Z","finished_at":null,"turns":null,
			"last_turn":{"id":1,"player":%q,"round":1,"dice":[3,3,5,3,1],"box":"threes","scratch":false,"points":9,
				"joker":false,"upper_bonus":0,"yahtzee_bonus":0,"total":9,"at":"2026-12-25T19:03:40Z"},
			"players":%s}`, id, bo, ann, turn.At("players").Raw)))
		turn.Has("players.0.{name,seat,rank,left,entry,upper_needed,totals}", raw(`{
			"name":"Ann","seat":1,"rank":1,"left":false,"entry":"dice","upper_needed":54,
			"totals":{"upper":9,"upper_bonus":0,"lower":0,"yahtzee_bonus":0,"total":9}}`)).
			Has("players.0.boxes.@keys", apitest.YahtzeeBoxes).
			Has("players.0.boxes.threes", 9).Has("players.0.boxes.ones", nil).
			Has("players.0.open_boxes.#", 12).Has("players.1.rank", 2)
		r.Get(turn.Header.Get("Location")).Has("@this", raw(turn.At("last_turn").Raw))

		r.restart()
		r.Table(id).Game().Has("@this", raw(turn.Body))
	})
}

func TestAGameIsPlayedOnTheLocalDay(t *testing.T) {
	scenario(t, func(r *rig) {
		r.setClock(time.Date(2027, 2, 17, 17, 0, 0, 0, time.FixedZone("", -8*60*60)))
		r.Start(`{"players":["Ann"]}`).Game().Has("played_on", "2027-02-17").Has("created_at", "2027-02-18T01:00:00Z")
	})
}

func TestNamesMatchWhateverTheirCaseSpacesAndForm(t *testing.T) {
	scenario(t, func(r *rig) {
		first := r.Start(`{"players":[" Zoë ","Straße","<b>'; --"]}`).Game()
		first.Has("players.#.name", []string{"Zoë", "Straße", "<b>'; --"})
		r.Start(`{"players":["ZOE\u0308","STRASSE","`+first.Text("players.2.id")+`"]}`).Game().
			Has("players.#.id", raw(first.At("players.#.id").Raw)).Has("players.0.name", "Zoë")
	})
}

func playersBody(count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("Player ", i)
	}
	return `{"players":` + apitest.Encode(names) + `}`
}

func TestBadGames(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, c := range []struct{ body, code, cause, pointer string }{
			{`{}`, "invalid_request", "1 to 100 players, not 0", "/players"},
			{playersBody(101), "invalid_request", "not 101", "/players"},
			{`{"players":["Ann"," aNN"]}`, "invalid_request", "Ann is named twice", "/players/1"},
			{`{"players":["Ann"," \u200b"]}`, "invalid_request", "empty", "/players/1"},
			{`{"players":["Ann","Ann\u200b"]}`, "invalid_request", "Ann is named twice", "/players/1"},
			{`{"players":["a\u2028b"]}`, "invalid_request", "control", "/players/0"},
			{`{"players":[null]}`, "invalid_request", "empty", "/players/0"},
			{`{"players":["a\u0000b"]}`, "invalid_request", "control", "/players/0"},
			{`{"players":["` + strings.Repeat("é", 61) + `"]}`, "invalid_request", "at most 60", "/players/0"},
			{`{"players":["p_aaaaaaaaaaaa"]}`, "unknown_player", "p_aaaaaaaaaaaa", "/players/0"},
			{`{"players":"Ann"}`, "invalid_request", "must be a list", "/players"},
			{`{"players":["Ann"],"rules":"poker"}`, "invalid_request", "yahtzee, yatzy", "/rules"},
			{`{"players":["Ann"],"rules":"yatzy","joker":"free"}`, "invalid_request", "Choose from: none", "/joker"},
			{`{"players":["Ann"],"turn_order":"age"}`, "invalid_request", "seats, any", "/turn_order"},
			{`{"players":["Ann"],"played_on":"2026-02-30"}`, "invalid_request", "not a day", "/played_on"},
			{`{"players":["Ann"],"name":"a\nb"}`, "invalid_request", "control", "/name"},
			{`{"players":["Ann"],"id":"mine"}`, "invalid_request", `"id"`, "/id"},
		} {
			r.Post("games", c.body).Refused(422, c.code, c.cause).Has("errors.0.pointer", c.pointer)
		}
		// No refused game left its players behind, or Ann would keep that spelling.
		r.Start(`{"players":["ANN"],"name":null,"rules":null,"played_on":null}`).Game().Has("players.0.name", "ANN")
		r.Start(playersBody(100)).Game().Has("players.#", 100)
	})
}

func TestTheRoutersOwnErrorsAreProblems(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Get("nothing").Refused(404, "not_found", "/docs")
		r.Delete("rules").Refused(405, "method_not_allowed", "DELETE")
		r.Get("games/g_aaaaaaaaaaaa").Refused(404, "not_found", "g_aaaaaaaaaaaa")
		r.Get("games/%00%ff").Refused(404, "not_found", "no game")
		r.Get("rules?page=2").Refused(422, "invalid_request", `"page"`)
		r.Get("rules?limit=1&limit=2").Refused(422, "invalid_request", "more than once")
		r.Get("rules?limit=201").Refused(422, "invalid_request", "limit")
		r.Get("rules?cursor=abc").Refused(422, "invalid_request", "cursor")
	})
}

func TestAPanicIsLoggedAndNotSent(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	broken := r.server.routes()["games"][0]
	broken.handle = func(*call) error { panic("a private cause") }
	broken.method, broken.path = "GET", "/broken"
	r.server.add(broken)
	reply := r.Get("/broken").Refused(500, "internal", "log")
	r.stop()
	if strings.Contains(reply.Body, "private") || !strings.Contains(r.log.String(), "a private cause") {
		t.Errorf("sent %s and logged %s", reply.Body, &r.log)
	}
}
