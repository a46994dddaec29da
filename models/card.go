package models

import (
	"maps"
	"slices"
	"strings"

	"dicepad/scoring"
)

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// CopyCard fills an empty card from boxes as people write them. A nil box stays open.
func CopyCard(card scoring.Card, boxes map[string]*int, yahtzeeBonus int) (scoring.Card, error) {
	for _, name := range slices.Sorted(maps.Keys(boxes)) {
		box, err := card.Rules().ParseBox(name)
		if err == nil && boxes[name] != nil {
			card, err = card.With(box, *boxes[name])
		}
		if err != nil {
			return card, InField("/boxes/"+pointerEscapes.Replace(name), err)
		}
	}
	card, err := card.WithYahtzeeBonus(yahtzeeBonus)
	return card, InField("/yahtzee_bonus", err)
}
