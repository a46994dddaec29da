package api

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
	"dicepad/api/internal/dev/apitest/referee"
)

// rememberingRun is a modelRun that knows what the referee had at each version.
type rememberingRun struct {
	*modelRun
	at map[int64]referee.Game
}

func (run *rememberingRun) step() {
	run.at[run.Game().At("version").Int()] = run.model.Copy()
	switch n, turns := run.random.IntN(100), len(run.model.Turns); {
	case n < 8 && turns > 0:
		place := run.random.IntN(turns)
		run.change("erase", "DELETE", run.turnPath(place)+"?earlier=true", nil, func(apitest.Reply) referee.Refusal {
			return run.model.Erase(place)
		})
	case n < 12:
		player, to := drawFrom(run.random, run.model.Players), drawFrom(run.random, []string{"Ann", "Bo", "Cy", "Di"})
		body := map[string]any{"player": to}
		run.change("hand over", "PATCH", "/players/"+player, body, func(apitest.Reply) referee.Refusal {
			return run.model.HandOver(player, to)
		})
	case n < 15:
		if versions := run.revisions(); len(versions) > 0 {
			run.restore(versions[min(run.random.IntN(4), len(versions)-1)])
		}
	case n < 50 && run.model.Next() != "":
		run.play(run.model.Next())
	default:
		run.modelRun.step()
	}
}

// revisions also checks what the list says of each.
func (run *rememberingRun) revisions() (versions []int64) {
	list := run.Get(run.Path + "/revisions?limit=200").Want(200)
	for i, version := range list.At("items.#.version").Array() {
		was := run.at[version.Int()]
		want := apitest.Reply{Body: apitest.Encode(was.View())}.At(`players.#.{name,"total":totals.total}`).Raw
		list.Has(fmt.Sprintf("items.%d.players", i), raw(want))
		versions = append(versions, version.Int())
	}
	return versions
}

func (run *rememberingRun) restore(version int64) {
	run.at[run.Game().At("version").Int()] = run.model.Copy()
	path, was := fmt.Sprintf("/revisions/%d/restore", version), run.at[version]
	run.change("restore", "POST", path, nil, func(apitest.Reply) referee.Refusal {
		run.model = was.Copy()
		return referee.Refusal{}
	})
}

func TestEveryRevisionRestoresToWhatTheRefereeHadAtItsVersion(t *testing.T) {
	scenario(t, func(r *rig) {
		seen := outcomes{}
		for i, rules := range referee.RuleSets[:4] {
			model := referee.Game{Rules: rules, Joker: rules.Jokers[0], Order: "any", Players: []string{"Ann", "Bo"}}
			random := rand.New(rand.NewPCG(uint64(i), 25))
			run := &rememberingRun{startModelRun(r.Client, model, random, seen), map[int64]referee.Game{}}
			for range 120 {
				run.step()
			}
			run.at[run.Game().At("version").Int()] = run.model.Copy()
			// Oldest first, since each restore makes a revision, and may push the oldest out.
			for _, version := range slices.Backward(run.revisions()) {
				run.restore(version)
			}
		}
		seen.insistOn(r.T, "erase: allowed", "erase: correction_conflict", "hand over: allowed", "hand over: conflict",
			"restore: allowed", "finished")
	})
}

// figures is all that the household is told of its players and their results.
func figures(c apitest.Client, players []string) string {
	paths := strings.Fields("players leaderboard records nights seasons")
	for _, player := range players {
		paths = append(paths, "players/"+player+"/stats", "players/"+player+"/scores")
	}
	var all strings.Builder
	for _, path := range paths {
		all.WriteString(c.Get(path).Want(200).Body)
	}
	for _, player := range players {
		all.WriteString(c.Get("games?player=" + player).At("items.#.[id,winners,last_turn,players]").Raw)
	}
	return all.String()
}

func TestUndoingMergesLeavesEveryFigureAsItWas(t *testing.T) {
	scenario(t, func(r *rig) {
		random, seen := rand.New(rand.NewPCG(1, 25)), outcomes{}
		aliases := []string{"Tim", "Tom", "Timmy", "Thomas", "T"}
		for _, alias := range aliases {
			model := referee.Game{Rules: referee.Yahtzee, Joker: referee.Forced, Order: "seats"}
			model.Players = []string{alias, "Bo"}
			startModelRun(r.Client, model, random, seen).playToTheEnd()
			enterTotals(r.Client, "2020-01-01", fmt.Sprint(alias, " ", 100+random.IntN(200)))
		}
		everyone := append([]string{"Bo"}, aliases...)
		for range 3 {
			type merge struct{ id, before string }
			var merges []merge
			for left := slices.Clone(aliases); len(left) > 1; left = left[1:] {
				random.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
				merges = append(merges, merge{r.Get("players/" + left[0]).Text("id"), figures(r.Client, everyone)})
				r.Post("players/"+left[0]+"/merge", `{"into":"`+drawFrom(random, left[1:])+`"}`).Want(200)
			}
			for _, m := range slices.Backward(merges) {
				r.Delete("players/"+m.id+"/merged/"+m.id).Has("id", m.id)
				if after := figures(r.Client, everyone); after != m.before {
					r.T.Fatalf("the figures were\n%s\nand are\n%s", m.before, after)
				}
			}
		}
	})
}
