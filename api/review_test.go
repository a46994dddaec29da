//go:build !race

// These need whole tables of advice, which the race detector makes many times slower to solve.

package api

import (
	"io"
	"log/slog"
	"math"
	"net/http"
	"net/http/httptest"
	"runtime/pprof"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func wantClose(t testing.TB, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.001 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestAdviceComesOnlyOnRequest(t *testing.T) {
	scenario(t, func(r *rig) {
		options := r.Start(`{"players":["Ann"]}`).Path + "/options?dice=66661"
		r.Get(options+"&advice=false").Has("options.0.[expected_total,best]", raw(`[null,null]`))
		r.Get(options+"&advice=please").Refused(422, "invalid_request", "advice")
		advised := r.Get(options+"&advice=true").Has("options.#(best==true)#.box", []string{"sixes"})
		r.Post("options", `{"dice":[6,6,6,6,1],"advice":true}`).Has("options", raw(advised.At("options").Raw))

		// With only Chance left, each die is worth 14/3.
		late := r.Post("options", `{"dice":[1,1,2,3,5],"advice":true,"joker":"none","boxes":{
			"twos":0,"threes":0,"fours":0,"fives":0,"sixes":0,
			"three_of_a_kind":0,"four_of_a_kind":0,"full_house":0,"small_straight":0,"large_straight":0,"yahtzee":50}}`)
		wantClose(r.T, "Ones, then Chance", late.At("options.0.expected_total").Float(), 52+5*14.0/3)
	})
}

func TestReview(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ann","Bo","Cy","Di"]}`)
		worth := r.Get(game.Path + "/options?dice=66661&advice=true")
		gap := worth.At(`options.#(box=="sixes").expected_total`).Float() -
			worth.At(`options.#(box=="four_of_a_kind").expected_total`).Float()
		game.Play("Ann", "66661", "four_of_a_kind")
		game.Play("Bo", "66661", "sixes")
		r.Post(game.Path+"/turns", `{"player":"Cy","dice":[2,3,4,5,6],"box":"large_straight","scratch":true}`).Want(201)

		review := r.Get(game.Path+"/review").Has("players.#.turns.#.[turn,box,best_box]",
			raw(`[[[1,"four_of_a_kind","sixes"]],[[2,"sixes","sixes"]],[[3,"large_straight","large_straight"]],[]]`))
		for i, want := range []float64{gap, 0, 40, 0} {
			wantClose(r.T, "points lost", review.At("players.#.points_lost").Array()[i].Float(), want)
		}

		r.Patch(game.Path+"/turns/1", `{"box":"sixes"}`).Want(200)
		r.Get(game.Path+"/review").Has("players.0.points_lost", 0)
		game.Finish("12346")
		review = r.Get(game.Path+"/review").Has("players.0.turns.#", 13).Has("players.0.turns.12.points_lost", 0)
		sum := 0.0
		for _, lost := range review.At("players.0.turns.#.points_lost").Array() {
			sum += lost.Float()
		}
		wantClose(r.T, "a whole game", review.At("players.0.points_lost").Float(), sum)

		past := enterTotals(r.Client, "", "Ann 200")
		r.Get(past.Path+"/review").Has("players.#.[name,points_lost,turns]", raw(`[["Ann",0,[]]]`))
	})
}

func BenchmarkOptions(b *testing.B) {
	r := newRig(b, apitest.SQLite(b), Config{})
	server, err := New(r.store, Config{Log: slog.New(slog.NewTextHandler(io.Discard, nil))})
	if err != nil {
		b.Fatal(err)
	}
	options := r.Start(`{"players":["Ann","Bo"]}`).Path + "/options?dice=66661&advice="
	for _, advice := range []string{"false", "true"} {
		r.Get(options + advice).Want(200)
		request := r.Request(http.MethodGet, options+advice, "")
		b.Run("advice="+advice, func(b *testing.B) {
			for b.Loop() {
				server.ServeHTTP(httptest.NewRecorder(), request)
			}
		})
	}
}

func TestAdviceUnderHouseRules(t *testing.T) {
	scenario(t, func(r *rig) {
		id := newRules(r.Client, `{"name":"Doubled","columns":[2],"upper_bonus":0,"lower":[{"id":"chance"}]}`)
		late := r.Post("options", `{"rules":"`+id+`","dice":[1,1,2,3,5],"advice":true,
			"boxes":{"twos":0,"threes":0,"fours":0,"fives":0,"sixes":0}}`)
		wantClose(r.T, "Ones, then Chance", late.At("options.0.expected_total").Float(), 2*(2+5*14.0/3))

		game := startUnder(r.Client, id)
		r.Post(game.Path+"/turns", `{"box":"sixes","points":6}`).Want(201)
		game.Play("", "55555", "ones")
		r.Get(game.Path+"/review").Has("players.0.turns.#.[turn,best_box]", raw(`[[2,"fives"]]`))
	})
}

func isSolving() bool {
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
	return strings.Contains(stacks.String(), "solveLayer")
}

// It is not parallel, so the solve that it sees is its own.
func TestTurnsGoOnDuringASolve(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	rules := r.Post("rules", `{"name":"Slow","upper_bonus":777}`).Want(201).Text("id")
	game := r.Start(`{"players":["Ann"],"rules":"` + rules + `"}`)
	advised := make(chan apitest.Reply, 1)
	go func() { advised <- game.Get(game.Path + "/options?dice=12345&advice=true") }()
	apitest.Eventually(t, "the solve has begun", isSolving)
	game.Play("Ann", "12345", "chance")
	if len(advised) > 0 {
		t.Error("the turn waited for the solve")
	}
	(<-advised).Want(200)
}
