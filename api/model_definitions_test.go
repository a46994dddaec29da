package api

import (
	"math/rand/v2"
	"slices"
	"strings"

	"dicepad/api/internal/dev/apitest/referee"
)

// How house rules are drawn.

// Some ids are those of built-in boxes, which a house rule set may give any other meaning.
var lowerBoxIDs = strings.Fields(`three_of_a_kind four_of_a_kind full_house small_straight large_straight yahtzee chance
	one_pair two_pairs castle tower attic barn cellar duck_pond east_wing folly gate_7`)

// drawAmount favours the ends of a range, and amounts as small as dice pay.
func drawAmount(random *rand.Rand, least, most int) int {
	span := most - least
	return least + drawFrom(random, []int{0, span, random.IntN(min(60, span)), random.IntN(span)})
}

// drawNeeds never asks for all the dice alike.
func drawNeeds(random *rand.Rand, dice int) (needs referee.Needs) {
	switch n := random.IntN(10); {
	case n < 6:
		for left := 1 + random.IntN(dice); left > 0; {
			size := 1 + random.IntN(min(left, dice-1))
			needs.Groups = append(needs.Groups, size)
			left -= size
		}
		needs.SameFace = len(needs.Groups) > 1 && random.IntN(2) == 0
	case n < 9:
		needs.Run = 1 + random.IntN(dice)
		if random.IntN(2) == 0 {
			needs.RunFrom = 1 + random.IntN(7-needs.Run)
		}
	}
	return needs
}

func drawLowerBox(random *rand.Rand, id string, dice int) referee.Kind {
	kind := referee.Kind{
		ID:    id,
		Label: strings.ReplaceAll(id, "_", " "),
		Needs: drawNeeds(random, dice),
		Pays:  drawFrom(random, []referee.Pay{referee.Fixed, referee.AllDice, referee.MatchingDice}),
	}
	if kind.Pays == referee.Fixed {
		kind.Points = drawAmount(random, 1, 1000)
	}
	if random.IntN(2) == 0 {
		kind.JokerPoints = new(drawAmount(random, 0, 1000))
	}
	return kind
}

// drawDefinition draws playable rules with at most so many boxes in all, but no fewer than seven to a column.
func drawDefinition(random *rand.Rand, name string, columns, mostBoxes int) referee.Definition {
	definition := referee.Definition{
		Name:           name,
		Dice:           drawFrom(random, []int{5, 5, 5, 6}),
		Order:          drawFrom(random, []string{"any", "any", "any", "top_down"}),
		UpperThreshold: drawAmount(random, 0, 126),
		UpperBonus:     drawAmount(random, 0, 1000),
		Jokers:         []referee.Joker{referee.None},
	}
	for range columns {
		definition.Columns = append(definition.Columns, drawAmount(random, 1, 10))
	}
	lower := 1 + random.IntN(min(len(lowerBoxIDs), max(1, mostBoxes/columns-6)))
	for _, i := range random.Perm(len(lowerBoxIDs))[:lower] {
		definition.Lower = append(definition.Lower, drawLowerBox(random, lowerBoxIDs[i], definition.Dice))
	}
	if random.IntN(8) == 0 {
		return definition // with no Yahtzee box
	}

	definition.Lower[random.IntN(lower)].Needs = referee.Needs{Groups: []int{definition.Dice}}
	if definition.Dice == 5 && definition.Order == "any" {
		jokers := []referee.Joker{referee.Forced, referee.Free, referee.BestValue, referee.BonusOnly, referee.None}
		random.Shuffle(len(jokers), func(i, j int) { jokers[i], jokers[j] = jokers[j], jokers[i] })
		definition.Jokers = jokers[:1+random.IntN(len(jokers))]
	}
	if !slices.Equal(definition.Jokers, []referee.Joker{referee.None}) {
		definition.YahtzeeBonus = drawAmount(random, 0, 1000)
	}
	return definition
}
