package reply

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"dicepad/scoring"
)

// Seat is a player's part in a game.
//
// @Description A player's seat and card in a game.
type Seat struct {
	ID   string `json:"id" example:"p_a8f4t2y7js1u"`
	Name string `json:"name" example:"Ann"`
	// The player's.
	Colour int `json:"colour" example:"0"`
	Seat   int `json:"seat" example:"1"`
	// Equal totals share a rank. A player who left has none.
	Rank *int `json:"rank" extensions:"x-nullable" example:"1"`
	Left bool `json:"left" example:"false"`
	// What is known of the card: each turn's dice, the boxes, or only the total.
	Entry string `json:"entry" enums:"dice,boxes,total" example:"dice"`
	// Every box in card order, with its points, not yet multiplied, or null while it is open.
	Boxes     cardBoxes `json:"boxes" swaggertype:"object,integer" example:"threes:9"`
	OpenBoxes []string  `json:"open_boxes" example:"ones,twos,fours"`
	// How far the upper boxes are from their bonus. With several columns, the least that is not 0.
	UpperNeeded *int   `json:"upper_needed" extensions:"x-nullable" example:"54"`
	Totals      Totals `json:"totals"`
	// One even for a plain card. The seat's totals are their sums.
	Columns []Column `json:"columns"`
} // @name Seat

// Totals is the sums of a card.
//
// @Description The four parts are null when only the total is known.
type Totals struct {
	Upper        *int `json:"upper" extensions:"x-nullable" example:"9"`
	UpperBonus   *int `json:"upper_bonus" extensions:"x-nullable" example:"0"`
	Lower        *int `json:"lower" extensions:"x-nullable" example:"0"`
	YahtzeeBonus *int `json:"yahtzee_bonus" extensions:"x-nullable" example:"0"`
	Total        int  `json:"total" example:"9"`
} // @name Totals

// Column is one column of a card.
type Column struct {
	Multiplier int `json:"multiplier" example:"1"`
	// How far its upper boxes are from their bonus.
	UpperNeeded *int         `json:"upper_needed" extensions:"x-nullable" example:"54"`
	Totals      ColumnTotals `json:"totals"`
} // @name Column

// ColumnTotals is the sums of a column.
//
// @Description Each is multiplied. What a past game does not tell of a column is null.
type ColumnTotals struct {
	Upper        *int `json:"upper" extensions:"x-nullable" example:"9"`
	UpperBonus   *int `json:"upper_bonus" extensions:"x-nullable" example:"0"`
	Lower        *int `json:"lower" extensions:"x-nullable" example:"0"`
	YahtzeeBonus *int `json:"yahtzee_bonus" extensions:"x-nullable" example:"0"`
	Total        *int `json:"total" extensions:"x-nullable" example:"9"`
} // @name ColumnTotals

func newSeat(seat scoring.Seat, number, rank int) Seat {
	reply := Seat{
		ID: seat.Player, Name: seat.Name, Seat: number, Rank: orNull(rank), Left: seat.Left, Entry: string(seat.Entry),
		Colour: seat.Colour, Boxes: cardBoxes{seat.Card}, Totals: Totals{Total: seat.Total()},
	}
	for place := range seat.Card.Rules().Columns {
		reply.Columns = append(reply.Columns, newColumn(seat, place))
	}
	if seat.Entry == scoring.FromTotal {
		return reply
	}
	totals := seat.Card.Totals()
	reply.Totals = Totals{&totals.Upper, &totals.UpperBonus, &totals.Lower, &totals.YahtzeeBonus, totals.Total}
	reply.UpperNeeded = new(seat.Card.UpperNeeded())
	boxes := seat.Card.Rules().Boxes
	reply.OpenBoxes = make([]string, 0, len(boxes)-seat.Card.Filled())
	for place := range boxes {
		if _, filled := seat.Card.At(place); !filled {
			reply.OpenBoxes = append(reply.OpenBoxes, string(boxes[place].ID))
		}
	}
	return reply
}

func newColumn(seat scoring.Seat, place int) Column {
	column := seat.Card.Column(place)
	if seat.Entry == scoring.FromTotal {
		only := len(seat.Card.Rules().Columns) == 1
		return Column{Multiplier: column.Multiplier, Totals: ColumnTotals{Total: onlyIf(only, seat.Total())}}
	}
	t := &column.Totals
	totals := ColumnTotals{Upper: &t.Upper, UpperBonus: &t.UpperBonus, Lower: &t.Lower}
	if !column.Unsplit {
		totals.YahtzeeBonus, totals.Total = &t.YahtzeeBonus, &t.Total
	}
	return Column{column.Multiplier, &column.UpperNeeded, totals}
}

// cardBoxes is a JSON object in card order, which a Go map would not keep.
type cardBoxes struct{ card scoring.Card }

func (b cardBoxes) MarshalJSONTo(out *jsontext.Encoder) error {
	if b.card.Rules() == nil {
		return out.WriteValue([]byte("{}"))
	}
	// Box ids need no escaping, and the encoder checks the whole.
	object := append(out.AvailableBuffer(), '{')
	boxes := b.card.Rules().Boxes
	for place := range boxes {
		object = append(append(append(object, '"'), boxes[place].ID...), `":`...)
		if points, filled := b.card.At(place); filled {
			object = append(strconv.AppendInt(object, int64(points), 10), ',')
		} else {
			object = append(object, "null,"...)
		}
	}
	object[len(object)-1] = '}'
	return out.WriteValue(object)
}
