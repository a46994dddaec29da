package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"dicepad/api/internal/dev/apitest"
	"dicepad/api/internal/dev/apitest/referee"
)

func postDefinition(c apitest.Client, definition referee.Definition) referee.Rules {
	c.T.Helper()
	reply := c.Post("rules", apitest.Encode(definition)).Want(201)
	rules := referee.NewRules(reply.Text("id"), definition)
	agreeOnRules(reply, "@this", rules)
	if c.T.Failed() {
		c.T.Fatalf("that was under %s", apitest.Encode(definition))
	}
	return rules
}

// Laying a card out is cheap beside playing it, so this meets many more boxes, and cards of every size.
func TestRandomHouseRulesHaveTheRefereesBoxes(t *testing.T) {
	scenario(t, func(r *rig) {
		random := rand.New(rand.NewPCG(1, 0))
		count := 60
		if raceDetector {
			count = 6
		}
		for i := range count {
			postDefinition(r.Client, drawDefinition(random, fmt.Sprint("House ", i), 1+i%6, 6*24))
		}
	})
}

// houseGames are the finished games of one rule set, oldest first.
type houseGames struct {
	rules referee.Rules
	games []referee.Game
}

// leastMetJoker picks the setting under which the fewest Jokers were rolled, and "none" only if there is no other.
func leastMetJoker(rules referee.Rules, seen outcomes) referee.Joker {
	met := func(joker referee.Joker) int {
		if joker == referee.None {
			return math.MaxInt
		}
		return seen[fmt.Sprint(joker, " Joker")]
	}
	return slices.MinFunc(rules.Jokers, func(a, b referee.Joker) int { return cmp.Compare(met(a), met(b)) })
}

// playHouseRules plays a small card more often than a large one, and with more players.
func playHouseRules(c apitest.Client, rules referee.Rules, random *rand.Rand, seen outcomes) houseGames {
	played := houseGames{rules: rules}
	for cards := max(1, 50/len(rules.Boxes)); cards > 0; {
		players := []string{"Ann", "Bo", "Cy"}
		random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
		run := startModelRun(c, referee.Game{
			Rules:   rules,
			Joker:   leastMetJoker(rules, seen),
			Order:   drawFrom(random, []string{"seats", "any"}),
			Players: players[:min(cards, 2)],
		}, random, seen)
		run.playToTheEnd()
		run.compare(run.Game())
		played.games = append(played.games, run.model)
		cards -= len(run.model.Players)
	}
	seen[fmt.Sprint(rules.Dice, " dice")]++
	seen[fmt.Sprint(len(rules.Columns), " columns")]++
	seen[rules.Order]++
	return played
}

// wantHistory checks a household's games and leaderboards. It finds rule sets by name, since their ids are its own.
func wantHistory(c apitest.Client, how string, history []houseGames) {
	c.T.Helper()
	ruleSets := c.Get("rules?house=true").Want(200).Has("items.#", len(referee.RuleSets)+len(history))
	for _, played := range history {
		path := fmt.Sprintf("items.#(name==%q)", played.rules.Name)
		agreeOnRules(ruleSets, path, played.rules)
		id := ruleSets.Text(path + ".id")

		var games []referee.View
		for _, game := range slices.Backward(played.games) {
			games = append(games, game.View())
		}
		agreeAt(c.Get("games?rules="+id).Want(200), map[string]any{"items": games},
			`items.#.{status,"players":players.#.{name,rank,boxes,upper_needed,`+refereedTotals+"}}")
		wantStandings(c, id, referee.Standings(played.games))
		if c.T.Failed() {
			c.T.Fatalf("that was %s, under %s", how, apitest.Encode(played.rules.Definition))
		}
	}
}

func wantStandings(c apitest.Client, rules string, standings map[string]referee.Standing) {
	c.T.Helper()
	leaderboard := c.Get("leaderboard?rules="+rules).Want(200).Has("items.#", len(standings))
	var lines []referee.Standing
	for _, item := range leaderboard.At("items").Array() {
		var got referee.Standing
		if err := json.Unmarshal([]byte(item.Raw), &got); err != nil {
			c.T.Fatal(err)
		}
		want := standings[item.Get("name").Str]
		if math.Abs(got.Average-want.Average) < 0.01 {
			got.Average = want.Average
		}
		if got != want {
			c.T.Errorf("the leaderboard has %s, want %+v", item.Raw, want)
		}
		lines = append(lines, got)
	}
	if !slices.IsSortedFunc(lines, func(a, b referee.Standing) int {
		return cmp.Or(b.Wins-a.Wins, cmp.Compare(b.Average, a.Average))
	}) {
		c.T.Errorf("the leaderboard is not by wins, then average: %+v", lines)
	}
}

func importAll(c apitest.Client, file string, games int) {
	c.T.Helper()
	c.Post("imports", file).Want(200).Has("[imported,duplicates,skipped,warnings]", []any{games, 0, 0, []any{}})
}

func TestRandomHouseRulesAgreeWithTheReferee(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		columnCounts := []int{1, 2, 3, 1, 4, 1, 2, 5, 1, 2, 6, 1, 3, 1, 2, 1}
		if raceDetector {
			columnCounts = columnCounts[:3]
		}
		home, seen, games := r.signUp(), outcomes{}, 0
		var history []houseGames
		for i, columns := range columnCounts {
			random := rand.New(rand.NewPCG(2, uint64(i)))
			rules := postDefinition(home, drawDefinition(random, fmt.Sprint("House ", i), columns, 50))
			history = append(history, playHouseRules(home, rules, random, seen))
			games += len(history[i].games)
		}
		wantHistory(home, "where the games were played", history)

		fromJSON := r.signUp()
		importAll(fromJSON, home.Get("export").Want(200).Body, games)
		wantHistory(fromJSON, "after an import of JSON", history)

		// A CSV names its rule sets, and does not say what they pay.
		fromCSV := r.signUp()
		for _, played := range history {
			postDefinition(fromCSV, played.rules.Definition)
		}
		importAll(fromCSV, home.Get("export?format=csv").Want(200).Body, games)
		wantHistory(fromCSV, "after an import of CSV", history)

		seen.insistOn(r.T,
			"5 dice", "6 dice", "1 columns", "6 columns", "any", "top_down",
			"turn: allowed", "turn: box_out_of_order", "turn: joker_box_required",
			"turn of points: allowed", "turn of points: invalid_points", "bare scratch: allowed",
			"undo: allowed", "correction: allowed", "correction of points: allowed",
			"swap: allowed", "swap: invalid_points", "swap: box_out_of_order", "swap: correction_conflict",
			"multiplied upper bonus", "multiplied Yahtzee bonus", "Joker without dice",
			"forced Joker", "free Joker", "best_value Joker", "bonus_only Joker",
		)
	})
}
