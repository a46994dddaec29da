package api

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"dicepad/api/internal/dev/apitest"
	"dicepad/api/internal/dev/apitest/referee"
)

func playAtRandom(r *rig, model referee.Game, seed uint64, seen outcomes) {
	model.Players = []string{"Ann", "Bo"}
	run := startModelRun(r.Client, model, rand.New(rand.NewPCG(seed, 0)), seen)
	steps := 100 + 2*len(model.Rules.Boxes)
	if raceDetector {
		steps = 20
	}
	// A finished game refuses most steps, so a run does not stay there long.
	enough := seen["finished"] + 20
	for n := 0; n < steps && seen["finished"] < enough; n++ {
		run.step()
	}
}

func TestRandomRunsAgreeWithTheReferee(t *testing.T) {
	scenario(t, func(r *rig) {
		games := []referee.Game{{Rules: referee.Yahtzee, Joker: referee.Forced, Order: "seats"}}
		for _, rules := range referee.RuleSets {
			for _, joker := range rules.Jokers {
				games = append(games, referee.Game{Rules: rules, Joker: joker, Order: "any"})
			}
		}
		seen := outcomes{}
		for i, game := range games {
			playAtRandom(r, game, uint64(100+i), seen)
		}

		seen.insistOn(r.T,
			"turn: allowed", "turn: game_over", "turn: player_done", "turn: not_your_turn",
			"turn: box_filled", "turn: joker_box_required",
			"turn of points: allowed", "turn of points: invalid_points", "turn of points: box_filled",
			"turn of dice and points: allowed", "turn of dice and points: invalid_points",
			"bare scratch: allowed",
			"undo: allowed", "undo: correction_conflict",
			"correction: allowed", "correction: box_filled", "correction: correction_conflict",
			"correction: invalid_dice", "correction: invalid_points",
			"correction of points: allowed", "correction of points: invalid_points",
			"swap: allowed", "swap: invalid_points", "swap with nobody: allowed",
			"leave: allowed", "leave: conflict", "return: allowed", "join: allowed",
			"finished", "upper bonus", "multiplied Yahtzee bonus", "Joker without dice",
			"forced Joker with a bonus", "forced Joker with no bonus",
			"free Joker with a bonus", "free Joker with no bonus",
			"best_value Joker with a bonus", "bonus_only Joker with a bonus",
		)
	})
}

// A random run meets too few rolls to find a box that pays wrongly for just one.
func TestEveryRollAgreesWithTheReferee(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, rules := range referee.RuleSets {
			model := referee.Game{Rules: rules, Joker: rules.Jokers[0], Order: "any", Players: []string{"Ann"}}
			run := startModelRun(r.Client, model, nil, outcomes{})
			for i, dice := range referee.SortedRolls(rules.Dice) {
				if (!raceDetector || i%10 == 0) && !r.T.Failed() {
					run.options("Ann", dice)
				}
			}
		}
	})
}

// agreeOnRules checks the rule set at a path in a reply.
func agreeOnRules(reply apitest.Reply, path string, rules referee.Rules) {
	reply.Body = reply.At(path).Raw
	agreeAt(reply, rules.Definition, "{dice,columns,order,upper_threshold,upper_bonus,yahtzee_bonus,jokers}")
	agreeAt(reply, map[string]any{"boxes": rules.Boxes}, "boxes.#.{id,column,values}")
}

func TestTheRefereeKnowsEveryRuleSet(t *testing.T) {
	scenario(t, func(r *rig) {
		served := r.Get("rules").Has("items.#", len(referee.RuleSets))
		for _, rules := range referee.RuleSets {
			agreeOnRules(served, fmt.Sprintf("items.#(id==%q)", rules.ID), rules)
		}
	})
}
