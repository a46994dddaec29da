package api

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"dicepad/api/internal/apitest"
	"dicepad/models"
	"dicepad/scoring"
)

// model is what a table remembers of a game: who sits where, and the turns that stand.
type model struct {
	rules   *scoring.Rules
	joker   scoring.Joker
	players []string
	left    map[string]bool
	turns   []scoring.Turn
}

func (m model) lastTurnOf(player string) int {
	for i, turn := range slices.Backward(m.turns) {
		if turn.Player == player {
			return i
		}
	}
	return -1
}

// card plays one player's turns on a new card. It returns the first that is illegal.
func (m model) card(player string) (card scoring.Card, illegal *scoring.Turn) {
	card = scoring.NewCard(m.rules, m.joker)
	for _, turn := range m.turns {
		if turn.Player == player {
			next, _, err := card.Play(turn.Move)
			if err != nil {
				return card, &turn
			}
			card = next
		}
	}
	return card, nil
}

func (m model) done(player string) bool {
	card, _ := m.card(player)
	return card.Full() || m.left[player]
}

func (m model) finished() bool {
	return !slices.ContainsFunc(m.players, func(player string) bool { return !m.done(player) })
}

func moveFields(move scoring.Move) string {
	return fmt.Sprintf(`"dice":%s,"box":%q,"scratch":%t`, apitest.Encode(move.Dice), move.Box, move.Scratch)
}

// afresh scores the turns that remain in a game that has seen nothing else, without the server.
func (m model) afresh(t testing.TB) gameReply {
	game := &models.Game{Game: scoring.Game{Rules: m.rules, Joker: m.joker, Order: "any"}}
	for _, player := range m.players {
		seat := scoring.DiceSeat(m.rules, m.joker)
		seat.Player, seat.Name = player, player
		game.Seats = append(game.Seats, seat)
	}
	for _, turn := range m.turns {
		var err error
		if game.Game, err = game.Play(turn); err != nil {
			t.Fatalf("a turn that the server kept is illegal: %v", err)
		}
	}
	for i, player := range m.players {
		game.Seats[i].Left = m.left[player]
	}
	return newGameReply(game)
}

// modelRun makes random requests of one game, and knows which of them must be refused.
type modelRun struct {
	model
	apitest.Table
	random *rand.Rand
	seen   map[string]int
}

func (run *modelRun) anyMove() scoring.Move {
	move := scoring.Move{Box: run.rules.Boxes[run.random.IntN(len(run.rules.Boxes))].ID, Scratch: run.random.IntN(12) == 0}
	alike := run.random.IntN(3) == 0
	for i := range move.Dice {
		if move.Dice[i] = 1 + run.random.IntN(6); alike {
			move.Dice[i] = move.Dice[0]
		}
	}
	return move
}

func (run *modelRun) expect(what string, reply apitest.Reply, accepted bool) bool {
	if accepted != (reply.Status < 300) || !accepted && reply.Status != 409 {
		run.T.Fatalf("%s: the model accepts it: %v, but the server says %d %.300s", what, accepted, reply.Status, reply.Body)
	}
	run.seen[fmt.Sprint(what, " ", accepted)]++
	return accepted
}

func (run *modelRun) play(player string) {
	card, _ := run.card(player)
	move := run.anyMove()
	if options := card.Options(move.Dice); len(options) > 0 {
		move.Box = options[run.random.IntN(len(options))].Box
	}
	reply := run.Post(run.Path+"/turns", fmt.Sprintf(`{"player":%q,%s}`, player, moveFields(move)))
	if run.expect("turn", reply, !run.done(player)) {
		run.turns = append(run.turns, scoring.Turn{ID: int(reply.At("last_turn.id").Int()), Player: player, Move: move})
	}
}

func (run *modelRun) undo(place int) {
	reply := run.Delete(fmt.Sprint(run.Path, "/turns/", run.turns[place].ID))
	if run.expect("undo", reply, place == run.lastTurnOf(run.turns[place].Player)) {
		run.turns = slices.Delete(run.turns, place, place+1)
	}
}

func (run *modelRun) correct(place int) {
	turn, move := run.turns[place], run.anyMove()
	if run.random.IntN(2) == 0 {
		move.Box = turn.Box
	}
	run.turns[place].Move = move
	_, illegal := run.card(turn.Player)
	reply := run.Patch(fmt.Sprint(run.Path, "/turns/", turn.ID), "{"+moveFields(move)+"}")
	if !run.expect("correction", reply, illegal == nil) {
		if illegal.ID != turn.ID {
			reply.Has("code", "correction_conflict").Has("turn", illegal.ID)
		}
		run.turns[place] = turn
	}
}

func (run *modelRun) leaveOrReturn(player string) {
	othersStay := slices.ContainsFunc(run.players, func(other string) bool { return other != player && !run.left[other] })
	reply := run.Patch(run.Path+"/players/"+player, fmt.Sprintf(`{"left":%t}`, !run.left[player]))
	if run.expect("leave", reply, run.left[player] || othersStay && !run.done(player)) {
		run.left[player] = !run.left[player]
	}
}

func (run *modelRun) step() {
	seat := run.random.IntN(len(run.players))
	player := run.players[seat]
	switch n := run.random.IntN(100); {
	case n < 55 || len(run.turns) == 0:
		run.play(player)
	case n < 65 && run.lastTurnOf(player) >= 0:
		run.undo(run.lastTurnOf(player))
	case n < 68:
		run.undo(run.random.IntN(len(run.turns)))
	case n < 88:
		run.correct(run.random.IntN(len(run.turns)))
	case n < 94:
		run.leaveOrReturn(player)
	case n < 97 || len(run.players) == 4:
		run.expect("move", run.Patch(run.Path+"/players/"+player, `{"seat":1}`), true)
		run.players = slices.Insert(slices.Delete(run.players, seat, seat+1), 0, player)
	default:
		name := fmt.Sprint("Late", len(run.players))
		if run.expect("join", run.Post(run.Path+"/players", `{"player":"`+name+`"}`), !run.finished()) {
			run.players = append(run.players, name)
		}
	}
}

func (run *modelRun) compare() {
	const derived = "{status,round,next_player,winners,players,last_turn.{id,player,round,dice,box,scratch,points,joker,upper_bonus,yahtzee_bonus,total}}"
	game := run.Game()
	for _, player := range game.At("players").Array() {
		game.Body = strings.ReplaceAll(game.Body, player.Get("id").Str, player.Get("name").Str)
	}
	want, err := json.Marshal(run.afresh(run.T))
	if err != nil {
		run.T.Fatal(err)
	}
	game.Has(derived, raw(gjson.GetBytes(want, derived).Raw))
	run.seen[game.Text("status")]++
}

func TestRandomRunsAgreeWithAGameBuiltAfresh(t *testing.T) {
	scenario(t, func(r *rig) {
		seen := map[string]int{}
		for _, rules := range scoring.RuleSets() {
			for i, joker := range rules.Jokers {
				run := modelRun{
					model:  model{rules: rules, joker: joker, players: []string{"Ann", "Bo"}, left: map[string]bool{}},
					Table:  r.Start(fmt.Sprintf(`{"players":["Ann","Bo"],"rules":%q,"joker":%q,"turn_order":"any"}`, rules.ID, joker)),
					random: rand.New(rand.NewPCG(uint64(i), uint64(len(rules.Boxes)))), seen: seen,
				}
				for n := 0; n < 250 && !r.T.Failed(); n++ {
					run.step()
					run.compare()
				}
			}
		}
		for _, outcome := range []string{"turn true", "turn false", "undo true", "undo false", "correction true",
			"correction false", "leave true", "leave false", "join true", "finished"} {
			if seen[outcome] == 0 {
				r.T.Errorf("no run reached %q: %v", outcome, seen)
			}
		}
	})
}
