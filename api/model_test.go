package api

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/apitest"
	"dicepad/api/internal/apitest/referee"
)

// The fields that the referee decides. They are picked by name, because replies may gain others.
const (
	refereedScore   = "points,joker,upper_bonus,yahtzee_bonus,total"
	refereedOptions = "options.#.{box," + refereedScore + "}"
	refereedTotals  = `"totals":totals.{upper,upper_bonus,lower,yahtzee_bonus,total}`
)

var refereedGame = []string{
	"{status,round,next_player,winners}",
	"last_turn.{id,player,round,dice,box,scratch," + refereedScore + "}",
	"players.#.{name,seat,rank,left,boxes,open_boxes,upper_needed," + refereedTotals + "}",
}

// modelRun makes random requests of one game, and asks the referee what must come of each.
type modelRun struct {
	apitest.Table
	model    referee.Game
	random   *rand.Rand
	seen     map[string]int
	lastTurn int // the highest id given out
}

// anyDice are loaded, because fair ones would seldom make a Joker, a straight or a bonus.
func (run *modelRun) anyDice() []int {
	dice := make([]int, run.model.Rules.Dice)
	face := 1 + run.random.IntN(6)
	otherFace := 1 + run.random.IntN(6)
	allFaces := run.random.Perm(6)
	load := run.random.IntN(6)
	for i := range dice {
		switch load {
		case 0, 1:
			dice[i] = face
		case 2:
			dice[i] = []int{face, otherFace}[run.random.IntN(2)]
		case 3:
			dice[i] = 1 + allFaces[i]
		default:
			dice[i] = 1 + run.random.IntN(6)
		}
	}
	return dice
}

func (run *modelRun) anyMove() referee.Move {
	boxes := run.model.Rules.Boxes
	return referee.Move{
		Dice:    run.anyDice(),
		Box:     boxes[run.random.IntN(len(boxes))].ID,
		Scratch: run.random.IntN(12) == 0,
	}
}

func (run *modelRun) expect(what string, reply apitest.Reply, refusal referee.Refusal) bool {
	allowed := refusal.Allowed()
	agrees := reply.Status < 300
	if !allowed {
		agrees = reply.Status == 409 && reply.Text("code") == refusal.Code
	}
	if !agrees {
		run.T.Fatalf("%s: the referee says %+v, but the server says %d %.300s", what, refusal, reply.Status, reply.Body)
	}
	if refusal.Turn != 0 {
		reply.Has("turn", refusal.Turn)
	}
	run.seen[fmt.Sprint(what, " ", allowed)]++
	run.seen[refusal.Code]++
	return allowed
}

func (run *modelRun) agree(reply apitest.Reply, path string, want any) {
	run.T.Helper()
	reply.Has(path, raw(gjson.Get(apitest.Encode(want), path).Raw))
}

// options checks a roll in every box, where a turn checks it in only one.
func (run *modelRun) options(player string, dice []int) []referee.Option {
	roll := strings.Trim(apitest.Encode(dice), "[]")
	reply := run.Get(fmt.Sprintf("%s/options?player=%s&dice=%s", run.Path, player, roll))
	if !run.expect("options", reply, run.model.MayRoll(player)) {
		return nil
	}
	options := run.model.Card(player).Options(dice)
	run.agree(reply, refereedOptions, map[string]any{"options": options})
	return options
}

// diceFor returns the best of many rolls for a box.
func (run *modelRun) diceFor(id string) []int {
	boxes := run.model.Rules.Boxes
	box := boxes[slices.IndexFunc(boxes, func(box referee.Box) bool { return box.ID == id })]
	best := run.anyDice()
	for range 30 {
		if dice := run.anyDice(); box.Pay(dice) > box.Pay(best) {
			best = dice
		}
	}
	return best
}

func (run *modelRun) play(player string) {
	move := run.anyMove()
	options := run.options(player, move.Dice)
	switch n := run.random.IntN(10); {
	case n == 0 || len(options) == 0: // any box, legal or not
	case n < 3:
		move.Box = options[run.random.IntN(len(options))].Box
	case n < 6: // the first open box, filled well: the way to an upper bonus
		move.Box = options[0].Box
		move.Dice = run.diceFor(move.Box)
	default:
		move.Box = slices.MaxFunc(options, func(a, b referee.Option) int { return a.Total - b.Total }).Box
	}
	reply := run.Post(run.Path+"/turns", apitest.Encode(struct {
		Player string `json:"player"`
		referee.Move
	}{player, move}))
	turn := referee.Turn{ID: int(reply.At("last_turn.id").Int()), Player: player, Move: move}
	if run.expect("turn", reply, run.model.Play(turn)) {
		if turn.ID <= run.lastTurn {
			run.T.Fatalf("turn %d came after turn %d", turn.ID, run.lastTurn)
		}
		run.lastTurn = turn.ID
	}
}

func (run *modelRun) turnPath(place int) string {
	return fmt.Sprint(run.Path, "/turns/", run.model.Turns[place].ID)
}

func (run *modelRun) undo(place int) {
	reply := run.Delete(run.turnPath(place))
	run.expect("undo", reply, run.model.Undo(place))
}

func (run *modelRun) correct(place int) {
	move := run.anyMove()
	if run.random.IntN(2) == 0 {
		move.Box = run.model.Turns[place].Box
	}
	reply := run.Patch(run.turnPath(place), apitest.Encode(move))
	run.expect("correction", reply, run.model.Correct(place, move))
}

func (run *modelRun) leaveOrReturn(player string) {
	path := run.Path + "/players/" + player
	if slices.Contains(run.model.Left, player) {
		run.Patch(path, `{"left":false}`).Want(200)
		run.model.Return(player)
		return
	}
	run.expect("leave", run.Patch(path, `{"left":true}`), run.model.Leave(player))
}

func (run *modelRun) reseat(player string) {
	seat := 1 + run.random.IntN(len(run.model.Players))
	run.Patch(run.Path+"/players/"+player, fmt.Sprintf(`{"seat":%d}`, seat)).Want(200)
	run.model.Reseat(player, seat)
}

func (run *modelRun) join() {
	name := fmt.Sprint("Late", len(run.model.Players))
	reply := run.Post(run.Path+"/players", fmt.Sprintf(`{"player":%q}`, name))
	run.expect("join", reply, run.model.Join(name))
}

func (run *modelRun) step() {
	players := run.model.Players
	player := players[run.random.IntN(len(players))]
	turns := len(run.model.Turns)
	switch n := run.random.IntN(100); {
	case n < 25 && run.model.Next() != "":
		run.play(run.model.Next())
	case n < 55 || turns == 0:
		run.play(player)
	case n < 65:
		run.undo(max(0, turns-1-run.random.IntN(len(players))))
	case n < 68:
		run.undo(run.random.IntN(turns))
	case n < 88:
		run.correct(run.random.IntN(turns))
	case n < 94:
		run.leaveOrReturn(player)
	case n < 97 || len(players) == 4:
		run.reseat(player)
	default:
		run.join()
	}
}

func (run *modelRun) compare() {
	game := run.Game()
	for _, player := range game.At("players").Array() {
		game.Body = strings.ReplaceAll(game.Body, player.Get("id").Str, player.Get("name").Str)
	}
	want := run.model.View()
	for _, path := range refereedGame {
		run.agree(game, path, want)
	}

	run.seen[want.Status]++
	if last := want.LastTurn; last != nil {
		run.seen[fmt.Sprint("upper bonus ", last.UpperBonus > 0)]++
		if last.Joker {
			run.seen[fmt.Sprint(run.model.Joker.ID, " Joker, bonus ", last.YahtzeeBonus > 0)]++
		}
	}
}

func startModelRun(r *rig, model referee.Game, seen map[string]int) *modelRun {
	model.Players = []string{"Ann", "Bo"}
	table := r.Start(apitest.Encode(map[string]any{
		"players":    model.Players,
		"rules":      model.Rules.ID,
		"joker":      model.Joker.ID,
		"turn_order": model.Order,
	}))
	return &modelRun{Table: table, model: model, seen: seen}
}

func playAtRandom(r *rig, model referee.Game, seed uint64, seen map[string]int) {
	run := startModelRun(r, model, seen)
	run.random = rand.New(rand.NewPCG(seed, uint64(len(model.Rules.Boxes))))
	// A finished game refuses most steps, so a run does not stay there long.
	enough := seen["finished"] + 30
	for n := 0; n < 250 && seen["finished"] < enough && !r.T.Failed(); n++ {
		run.step()
		run.compare()
	}
}

func TestRandomRunsAgreeWithTheReferee(t *testing.T) {
	scenario(t, func(r *rig) {
		seen := map[string]int{}
		for _, rules := range referee.RuleSets {
			for i, joker := range rules.Jokers {
				playAtRandom(r, referee.Game{Rules: rules, Joker: joker, Order: "any"}, uint64(i), seen)
			}
		}
		inSeats := referee.Game{Rules: referee.Yahtzee, Joker: referee.Yahtzee.Jokers[0], Order: "seats"}
		playAtRandom(r, inSeats, 10, seen)
		if r.T.Failed() {
			return
		}

		for _, outcome := range []string{
			"turn true", "turn false",
			"undo true", "undo false",
			"correction true", "correction false",
			"leave true", "leave false",
			"join true",
			"finished",
			"upper bonus true",
			"forced Joker, bonus true", "forced Joker, bonus false",
			"free Joker, bonus true", "free Joker, bonus false",
			"game_over", "player_done", "not_your_turn", "box_filled", "joker_box_required", "correction_conflict",
		} {
			if seen[outcome] == 0 {
				r.T.Errorf("no run reached %q: %v", outcome, seen)
			}
		}
	})
}

// A random run meets too few rolls to find a box that pays wrongly for just one.
func TestEveryRollAgreesWithTheReferee(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, rules := range referee.RuleSets {
			model := referee.Game{Rules: rules, Joker: rules.Jokers[0], Order: "any"}
			run := startModelRun(r, model, map[string]int{})
			for _, dice := range referee.EveryRoll(rules.Dice) {
				if slices.IsSorted(dice) && !r.T.Failed() {
					run.options("Ann", dice)
				}
			}
		}
	})
}

func TestTheRefereeKnowsEveryRuleSet(t *testing.T) {
	scenario(t, func(r *rig) {
		served := r.Get("rules").Has("items.#", len(referee.RuleSets))
		for _, rules := range referee.RuleSets {
			var jokers []string
			for _, joker := range rules.Jokers {
				jokers = append(jokers, joker.ID)
			}
			served.Has(fmt.Sprintf("items.#(id==%q).jokers", rules.ID), jokers)
		}
	})
}
