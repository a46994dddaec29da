package reply

import (
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"dicepad/models"
	"dicepad/scoring"
)

// Game is a game with every card.
type Game struct {
	ID   string  `json:"id" example:"g_7k2m9x4qw8ve"`
	Name *string `json:"name" extensions:"x-nullable" example:"Boxing Day"`
	// Today yahtzee or yatzy.
	Rules string `json:"rules" example:"yahtzee"`
	// Today forced, free or none.
	Joker     string `json:"joker" example:"forced"`
	TurnOrder string `json:"turn_order" enums:"seats,any" example:"seats"`
	Status    string `json:"status" enums:"in_progress,finished,abandoned,deleted" example:"in_progress"`
	// Rises whenever anything in the game changes. The ETag is this number in quotes.
	Version int `json:"version" example:"2"`
	// The round of the next player, while the game is in progress.
	Round      *int    `json:"round" extensions:"x-nullable" example:"1"`
	NextPlayer *string `json:"next_player" extensions:"x-nullable" example:"p_b3n6c1z5hd0r"`
	// The ids of those ranked first, once the game is finished.
	Winners []string `json:"winners" example:"p_a8f4t2y7js1u"`
	// It is null only for a past game with no date.
	PlayedOn   *string    `json:"played_on" format:"date" extensions:"x-nullable" example:"2026-12-25"`
	CreatedAt  time.Time  `json:"created_at" format:"date-time" example:"2026-12-25T19:02:11Z"`
	UpdatedAt  time.Time  `json:"updated_at" format:"date-time" example:"2026-12-25T19:03:40Z"`
	FinishedAt *time.Time `json:"finished_at" format:"date-time" extensions:"x-nullable" example:"2026-12-25T19:41:02Z"`
	LastTurn   *Turn      `json:"last_turn" extensions:"x-nullable"`
	Players    []Seat     `json:"players"`
} // @name Game

// Seat is a player's part in a game.
//
// @Description A player's seat and card in a game.
type Seat struct {
	ID   string `json:"id" example:"p_a8f4t2y7js1u"`
	Name string `json:"name" example:"Ann"`
	Seat int    `json:"seat" example:"1"`
	// Equal totals share a rank. A player who left has none.
	Rank *int `json:"rank" extensions:"x-nullable" example:"1"`
	Left bool `json:"left" example:"false"`
	// What is known of the card: each turn's dice, the boxes, or only the total.
	Entry string `json:"entry" enums:"dice,boxes,total" example:"dice"`
	// Every box in card order, with its points, or null while it is open.
	Boxes     cardBoxes `json:"boxes" swaggertype:"object,integer" example:"threes:9"`
	OpenBoxes []string  `json:"open_boxes" example:"ones,twos,fours"`
	// How far the upper boxes are from their bonus.
	UpperNeeded *int   `json:"upper_needed" extensions:"x-nullable" example:"54"`
	Totals      Totals `json:"totals"`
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

// NewGame describes a game with every card.
func NewGame(game *models.Game) Game {
	status := game.Status()
	reply := Game{
		ID: game.ID, Name: orNull(game.Name),
		Rules: game.Rules.ID, Joker: string(game.Joker), TurnOrder: string(game.Order),
		Status: string(status), Version: game.Version, PlayedOn: orNull(string(game.PlayedOn)),
		CreatedAt: game.CreatedAt, UpdatedAt: game.UpdatedAt, FinishedAt: orNull(game.FinishedAt),
		Players: make([]Seat, len(game.Seats)),
	}
	if next, _ := game.Next(); status == scoring.InProgress {
		reply.NextPlayer, reply.Round = &game.Seats[next].Player, new(game.Seats[next].Round())
	}
	if count := len(game.Turns); count > 0 {
		reply.LastTurn = new(NewTurn(game.Turns[count-1]))
	}
	for i, rank := range game.Ranks() {
		reply.Players[i] = newSeat(game.Seats[i], i+1, rank)
		if rank == 1 && status == scoring.Finished {
			reply.Winners = append(reply.Winners, game.Seats[i].Player)
		}
	}
	return reply
}

func newSeat(seat scoring.Seat, number, rank int) Seat {
	reply := Seat{
		ID: seat.Player, Name: seat.Name, Seat: number, Rank: orNull(rank), Left: seat.Left, Entry: string(seat.Entry),
		Boxes: cardBoxes{seat.Card}, Totals: Totals{Total: seat.Total()},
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

// cardBoxes is a JSON object in card order, which a Go map would not keep.
type cardBoxes struct{ card scoring.Card }

func (b cardBoxes) MarshalJSONTo(out *jsontext.Encoder) error {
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

// GameList is a page of games.
type GameList List[Game] // @name GameList
