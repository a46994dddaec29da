package models

import (
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
)

type revisionRow struct {
	Revision
	GameSeq  int64
	TurnID   int
	Finished bool
	Game     snapshot `gorm:"serializer:json"`
}

// snapshot is what a revision keeps of a game's row and its seats. It is a stored format: only add to it.
type snapshot struct {
	Name       string            `json:"name"`
	Note       string            `json:"note"`
	Tag        string            `json:"tag"`
	Rules      string            `json:"rules"`
	Joker      scoring.Joker     `json:"joker"`
	TurnOrder  scoring.TurnOrder `json:"turn_order"`
	Abandoned  bool              `json:"abandoned"`
	Status     scoring.Status    `json:"status"`
	PlayedOn   domain.Day        `json:"played_on"`
	StartedAt  time.Time         `json:"started_at"`
	FinishedAt time.Time         `json:"finished_at"`
	Turns      string            `json:"turns"`
	Seats      []seatRow         `json:"seats"`
	// Definition is there for a past game's house rules, since the game can get others, and these be deleted.
	Definition *scoring.Definition `json:"definition,omitempty"`
}

func snapshotOf(game *storedGame) snapshot {
	row := game.row
	s := snapshot{
		Name: row.Name, Note: row.Note, Tag: row.Tag, Rules: row.Rules, Joker: row.Joker, TurnOrder: row.TurnOrder,
		Abandoned: row.Abandoned, Status: row.Status, PlayedOn: row.PlayedOn,
		StartedAt: game.StartedAt, FinishedAt: game.FinishedAt, Turns: row.Turns, Seats: row.seats,
	}
	if game.isPast() && domain.IsRulesID(row.Rules) {
		s.Definition = new(game.Rules.Definition())
	}
	return s
}

// game is the inverse of snapshotOf, given the game as it is now.
func (s snapshot) game(now *storedGame) (game *storedGame, err error) {
	row := gameRow{
		Details: domain.Details{Name: s.Name, Note: s.Note, Tag: s.Tag, PlayedOn: s.PlayedOn, StartedAt: s.StartedAt},
		Joker:   s.Joker, TurnOrder: s.TurnOrder, Abandoned: s.Abandoned, Status: s.Status,
		FinishedAt: nullIfZero(s.FinishedAt), Turns: s.Turns, seats: s.Seats,
	}
	for i := range s.Seats {
		s.Seats[i].Seat = i + 1
	}
	rules, err := s.rules(now.Rules)
	if err == nil {
		game, err = row.game(rules)
	}
	return game, damaged(now.ID, err)
}

func (s snapshot) rules(now *scoring.Rules) (*scoring.Rules, error) {
	switch {
	case s.Rules == now.ID:
		return now, nil
	case s.Definition != nil:
		return domain.ReadRules(s.Rules, *s.Definition)
	default:
		return scoring.ParseRules(s.Rules)
	}
}
