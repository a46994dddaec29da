package api

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/dev/apitest"
	"dicepad/api/internal/dev/apitest/referee"
)

// The fields that the referee decides. They are picked by name, because replies may gain others.
const (
	refereedScore   = "points,joker,upper_bonus,yahtzee_bonus,total"
	refereedMove    = "id,round,dice,box,scratch," + refereedScore
	refereedOptions = "options.#.{box," + refereedScore + "}"
	refereedTotals  = `"totals":totals.{upper,upper_bonus,lower,yahtzee_bonus,total}`
	refereedColumns = `"columns":columns.#.{multiplier,upper_needed,` + refereedTotals + "}"
)

var refereedGame = []string{
	"{status,round,next_player,winners}",
	"last_turn.{player," + refereedMove + "}",
	"players.#.{name,seat,rank,left,boxes,open_boxes,upper_needed," + refereedTotals + "," + refereedColumns + "}",
}

// outcomes counts what has happened, so that a test can tell that its dice still lead where it means to go.
type outcomes map[string]int

// insistOn asks nothing of the fewer games that are played under the race detector.
func (seen outcomes) insistOn(t testing.TB, wanted ...string) {
	t.Helper()
	for _, outcome := range wanted {
		if seen[outcome] == 0 && !raceDetector {
			t.Errorf("no run reached %q", outcome)
		}
	}
}

func drawFrom[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// modelRun makes random requests of one game, and asks the referee what must come of each.
type modelRun struct {
	apitest.Table
	model    referee.Game
	random   *rand.Rand
	seen     outcomes
	lastTurn int // the highest id given out
}

func startModelRun(c apitest.Client, model referee.Game, random *rand.Rand, seen outcomes) *modelRun {
	table := c.Start(apitest.Encode(map[string]any{
		"players":    model.Players,
		"rules":      model.Rules.ID,
		"joker":      model.Joker,
		"turn_order": model.Order,
	}))
	return &modelRun{Table: table, model: model, random: random, seen: seen}
}

// expect checks that the server allows or refuses a request as the referee does.
func (run *modelRun) expect(what string, reply apitest.Reply, refusal referee.Refusal) bool {
	run.T.Helper()
	status := 409
	if strings.HasPrefix(refusal.Code, "invalid_") {
		status = 422
	}
	outcome := refusal.Code
	agrees := reply.Status == status && reply.Text("code") == refusal.Code
	if refusal.Allowed() {
		outcome, agrees = "allowed", reply.Status < 300
	}
	if !agrees {
		run.T.Errorf("%s: the referee says %s, but the server says %d %.300s", what, outcome, reply.Status, reply.Body)
	}
	if refusal.Turn != 0 {
		reply.Has("turn", refusal.Turn)
	}
	run.seen[what+": "+outcome]++
	return refusal.Allowed()
}

// change makes a write, and checks the game after it: in the reply, or read again if the write was refused.
func (run *modelRun) change(what, method, path string, body any, judge func(apitest.Reply) referee.Refusal) bool {
	run.T.Helper()
	before, text := slices.Clone(run.model.Turns), ""
	if body != nil {
		text = apitest.Encode(body)
	}
	reply := run.Do(method, run.Path+path, text)
	allowed := run.expect(what, reply, judge(reply))
	if !allowed {
		reply = run.Game()
	}
	run.compare(reply)
	if run.T.Failed() {
		run.T.Fatalf("that was %s %s %s\nunder %s %s, Joker %s\nafter %s", method, path, text,
			run.model.Rules.ID, apitest.Encode(run.model.Rules.Definition), run.model.Joker, apitest.Encode(before))
	}
	return allowed
}

func agreeAt(reply apitest.Reply, want any, paths ...string) {
	encoded := apitest.Encode(want)
	for _, path := range paths {
		reply.Has(path, raw(gjson.Get(encoded, path).Raw))
	}
}

func (run *modelRun) compare(game apitest.Reply) {
	for _, player := range game.At("players").Array() {
		game.Body = strings.ReplaceAll(game.Body, player.Get("id").Str, player.Get("name").Str)
	}
	want := run.model.View()
	agreeAt(game, want, refereedGame...)
	run.seen[want.Status]++
}

// options checks a roll in every box, where a turn checks it in only one.
func (run *modelRun) options(player string, dice []int) []referee.Option {
	roll := strings.Trim(apitest.Encode(dice), "[]")
	reply := run.Get(fmt.Sprintf("%s/options?player=%s&dice=%s", run.Path, player, roll))
	if !run.expect("options", reply, run.model.MayRoll(player)) {
		return nil
	}
	options := run.model.Card(player).Options(dice)
	agreeAt(reply, map[string]any{"options": options}, refereedOptions)
	return options
}

func (run *modelRun) play(player string) {
	turn := referee.Turn{Player: player, Move: run.inAnyForm(player, run.moveFor(player, run.anyDice()))}
	what := "turn"
	switch {
	case turn.Dice == nil && turn.Scratch:
		what = "bare scratch"
	case turn.Dice == nil:
		what = "turn of points"
	case turn.Points != nil:
		what = "turn of dice and points"
	}
	allowed := run.change(what, "POST", "/turns", turn, func(reply apitest.Reply) referee.Refusal {
		turn.ID = int(reply.At("last_turn.id").Int())
		return run.model.Play(turn)
	})
	if !allowed {
		return
	}
	if turn.ID <= run.lastTurn {
		run.T.Fatalf("turn %d came after turn %d", turn.ID, run.lastTurn)
	}
	run.lastTurn = turn.ID
	run.noteScore(run.model.Scored(len(run.model.Turns) - 1))
}

func (run *modelRun) noteScore(turn referee.ScoredTurn) {
	multiplied := run.model.Rules.Columns[run.model.Rules.Box(turn.Box).Column-1] > 1
	for outcome, reached := range map[string]bool{
		"upper bonus":              turn.UpperBonus > 0,
		"multiplied upper bonus":   turn.UpperBonus > 0 && multiplied,
		"multiplied Yahtzee bonus": turn.YahtzeeBonus > 0 && multiplied,
		"Joker without dice":       turn.Joker && len(turn.Dice) == 0,

		fmt.Sprint(run.model.Joker, " Joker"):               turn.Joker,
		fmt.Sprint(run.model.Joker, " Joker with a bonus"):  turn.Joker && turn.YahtzeeBonus > 0,
		fmt.Sprint(run.model.Joker, " Joker with no bonus"): turn.Joker && turn.YahtzeeBonus == 0,
	} {
		if reached {
			run.seen[outcome]++
		}
	}
}

func (run *modelRun) turnPath(place int) string {
	return fmt.Sprint("/turns/", run.model.Turns[place].ID)
}

func (run *modelRun) undo(place int) {
	run.change("undo", "DELETE", run.turnPath(place), nil, func(apitest.Reply) referee.Refusal {
		return run.model.Undo(place)
	})
}

func (run *modelRun) correct(place int) {
	correction := run.anyCorrection(place)
	what := "correction"
	switch {
	case run.model.Partner(place, correction) >= 0:
		what = "swap"
	case correction.Swap:
		what = "swap with nobody"
	case correction.Points != nil:
		what = "correction of points"
	}
	allowed := run.change(what, "PATCH", run.turnPath(place), correction, func(apitest.Reply) referee.Refusal {
		return run.model.Correct(place, correction)
	})
	if allowed { // the game shows only its last turn
		agreeAt(run.Get(run.Path+run.turnPath(place)), run.model.Scored(place), "{"+refereedMove+"}")
	}
}

func (run *modelRun) leaveOrReturn(player string) {
	leaves := !slices.Contains(run.model.Left, player)
	what := map[bool]string{true: "leave", false: "return"}[leaves]
	run.change(what, "PATCH", "/players/"+player, map[string]any{"left": leaves}, func(apitest.Reply) referee.Refusal {
		if leaves {
			return run.model.Leave(player)
		}
		run.model.Return(player)
		return referee.Refusal{}
	})
}

func (run *modelRun) reseat(player string) {
	seat := 1 + run.random.IntN(len(run.model.Players))
	body := map[string]any{"seat": seat}
	run.change("reseat", "PATCH", "/players/"+player, body, func(apitest.Reply) referee.Refusal {
		run.model.Reseat(player, seat)
		return referee.Refusal{}
	})
}

func (run *modelRun) join() {
	name := fmt.Sprint("Late", len(run.model.Players))
	run.change("join", "POST", "/players", map[string]any{"player": name}, func(apitest.Reply) referee.Refusal {
		return run.model.Join(name)
	})
}

// step makes any request at all.
func (run *modelRun) step() {
	players := run.model.Players
	player := drawFrom(run.random, players)
	turns := len(run.model.Turns)
	switch n := run.random.IntN(100); {
	case n < 30 && run.model.Next() != "":
		run.play(run.model.Next())
	case n < 55 || turns == 0:
		run.play(player)
	case n < 62:
		run.undo(max(0, turns-1-run.random.IntN(len(players))))
	case n < 64:
		run.undo(run.random.IntN(turns))
	case n < 90:
		run.correct(run.random.IntN(turns))
	case n < 95:
		run.leaveOrReturn(player)
	case n < 98 || len(players) == 4:
		run.reseat(player)
	default:
		run.join()
	}
}

// playToTheEnd leaves the seats alone, and plays more turns than it takes back.
func (run *modelRun) playToTheEnd() {
	for next := run.model.Next(); next != ""; next = run.model.Next() {
		switch n, turns := run.random.IntN(100), len(run.model.Turns); {
		case n < 70 || turns == 0:
			run.play(next)
		case n < 74:
			run.undo(max(0, turns-1-run.random.IntN(2)))
		default:
			run.correct(run.random.IntN(turns))
		}
	}
}
