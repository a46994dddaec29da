package reply

import (
	"time"

	"dicepad/models"
	"dicepad/scoring"
)

// Revision is a game as it was before a write that took a result away.
type Revision struct {
	// The game's version before that write.
	Version int       `json:"version" example:"7"`
	At      time.Time `json:"at" format:"date-time" example:"2026-12-25T19:03:40Z"`
	// Today undo, correction, seat_removed, seat_handed_over, replacement or restore.
	Action string `json:"action" example:"correction"`
	// It is null if the write came with no key.
	By *Author `json:"by" extensions:"x-nullable"`
	// The turn concerned, as it was.
	Turn *Turn `json:"turn" extensions:"x-nullable"`
	// As they were, in seat order.
	Players []PlayerTotal `json:"players"`
} // @name Revision

// Author is the key that made a write, and the label that it had then.
type Author struct {
	Key   string  `json:"key" example:"k_5w2hq7d4xk3m"`
	Label *string `json:"label" extensions:"x-nullable" example:"Grandma's tablet"`
} // @name Author

// NewRevision describes a game as it was.
func NewRevision(r models.Revision) Revision {
	reply := Revision{
		Version: r.Version, At: r.At, Action: string(r.Action),
		By: onlyIf(r.ByKey != "", Author{r.ByKey, orNull(r.ByLabel)}), Players: Each(r.Seats, newPlayerTotal),
	}
	if r.Turn != nil {
		reply.Turn = new(NewTurn(*r.Turn))
	}
	return reply
}

func newPlayerTotal(seat scoring.Seat) PlayerTotal { return PlayerTotal{seat.Name, seat.Total()} }
