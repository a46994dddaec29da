package domain

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// Table is the part of a Game that the rules know of: its settings, seats and turns.
type Table = scoring.Game

// Game is a stored game. Its cards are worked out from its turns whenever it is read.
type Game struct {
	Table
	Details
	FinishedAt time.Time // zero unless every card is full
	// ChangedAt is the time of the last write to the game's own turns, seats, settings or note.
	// It is zero for an imported or a past game that has had none.
	ChangedAt time.Time
	Deleted   bool
}

// Details are the part of a Game that is stored just as it is.
type Details struct {
	ID        string
	Name      string
	Note      string
	Tag       string // gathers a tournament or a holiday
	Version   int
	PlayedOn  Day
	StartedAt time.Time
	CreatedAt time.Time
	UpdatedAt time.Time `gorm:"autoUpdateTime:false"`
	// ClientID is an app's own name for the game, if it gave one.
	ClientID string
	// NextGame is the id of its rematch, if it has one.
	NextGame string
	// LastTurnID is the highest id that a turn was ever given, undone turns included.
	LastTurnID int
}

// StatusDeleted is the status of a game that was put away, and can be restored.
const StatusDeleted scoring.Status = "deleted"

// Status says whether the game goes on.
func (g *Game) Status() scoring.Status {
	if g.Deleted {
		return StatusDeleted
	}
	return g.Table.Status()
}

// openFor is how long after its last change a game that is over can be changed by anyone who may score in it.
const openFor = 24 * time.Hour

// IsClosed reports whether only an owner may change the game.
func (g *Game) IsClosed(now time.Time) bool {
	return g.Table.Status() != scoring.InProgress && now.Sub(g.ChangedAt).Abs() >= openFor
}

// Day is a date written YYYY-MM-DD, so that days sort as text. The empty Day is no date.
type Day string

// DayOf is the day of a moment, in the moment's own zone.
func DayOf(moment time.Time) Day { return Day(moment.Format(time.DateOnly)) }

// ParseDay checks that text is a date.
func ParseDay(text string) (Day, error) {
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return "", problem.Invalid.New("day.invalid", text)
	}
	return Day(text), nil
}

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
			return card, problem.At("/boxes/"+pointerEscapes.Replace(name), err)
		}
	}
	card, err := card.WithYahtzeeBonus(yahtzeeBonus)
	return card, problem.At("/yahtzee_bonus", err)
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
		return seat, problem.At("/total", err)
	case scoring.FromBoxes:
		card, err := w.Boxes(rules.CardToCopy())
		if err != nil {
			return scoring.Seat{}, err
		}
		seat, err := scoring.BoxesSeat(card)
		return seat, problem.At("/boxes", err)
	default:
		return scoring.Seat{}, problem.Invalid.New("seat.unknown_entry", w.Entry)
	}
}

// CheckSeatCount refuses a game of no players, or of too many.
func CheckSeatCount(count int) error {
	if count < 1 || count > scoring.MaxSeats {
		return problem.Invalid.New("game.seat_count", scoring.MaxSeats, count)
	}
	return nil
}

// AtTurn blames a refusal on one of the turns of a whole game, and on no field within it.
func AtTurn(place int, err error) error {
	if refusal, ok := errors.AsType[*problem.Error](err); ok && refusal.Cause == nil {
		blamed := *refusal
		blamed.Pointer = fmt.Sprint("/turns/", place)
		return &blamed
	}
	return err
}
