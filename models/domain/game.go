package domain

import (
	"time"

	"dicepad/scoring"
)

// Game is a stored game. Its cards are worked out from its turns whenever it is read.
type Game struct {
	scoring.Game
	ID         string
	Name       string
	Note       string
	Version    int
	PlayedOn   Day
	StartedAt  time.Time
	CreatedAt  time.Time
	UpdatedAt  time.Time
	FinishedAt time.Time // zero unless every card is full
	Deleted    bool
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
	return g.Game.Status()
}

// Receipt is the answer to a write to a game.
type Receipt struct {
	Game *Game
	// Turn is the game's LastTurnID after the write: for a write that added a turn, that turn's id.
	Turn int
	// Existed is true if the write was to start a game, and found it there already.
	Existed bool
}

// Receipt returns the answer to the write that produced g.
func (g *Game) Receipt() *Receipt { return &Receipt{Game: g, Turn: g.LastTurnID} }
