package domain

import (
	"maps"
	"slices"
	"strings"

	"dicepad/scoring"
)

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// BoxReader finds the box that some text names. (*scoring.Rules).ParseBox is one.
type BoxReader func(rules *scoring.Rules, text string) (scoring.Box, error)

// CopyCard fills an empty card from boxes as people write them. A nil box stays open.
func CopyCard(card scoring.Card, boxes map[string]*int, yahtzeeBonus int, read BoxReader) (scoring.Card, error) {
	for _, name := range slices.Sorted(maps.Keys(boxes)) {
		box, err := read(card.Rules(), name)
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

// WrittenSeat is a seat as a row, a file or a request writes it down. Its Entry says which of the rest counts.
type WrittenSeat struct {
	Entry scoring.Entry
	Total int
	// Boxes fills an empty card.
	Boxes func(empty scoring.Card) (scoring.Card, error)
}

// Seat checks what was written, and returns a seat that has no player yet.
func (w WrittenSeat) Seat(rules *scoring.Rules, joker scoring.Joker) (scoring.Seat, error) {
	switch w.Entry {
	case scoring.FromDice:
		return scoring.DiceSeat(rules, joker), nil
	case scoring.FromTotal:
		seat, err := scoring.TotalSeat(rules, w.Total)
		return seat, InField("/total", err)
	case scoring.FromBoxes:
		card, err := w.Boxes(rules.CardToCopy())
		if err != nil {
			return scoring.Seat{}, err
		}
		seat, err := scoring.BoxesSeat(card)
		return seat, InField("/boxes", err)
	default:
		return scoring.Seat{}, Invalid(say("seat.unknown_entry", w.Entry))
	}
}

// CheckSeatCount refuses a game of no players, or of too many.
func CheckSeatCount(count int) error {
	if count < 1 || count > scoring.MaxSeats {
		return Invalid(say("game.seat_count", scoring.MaxSeats, count))
	}
	return nil
}
