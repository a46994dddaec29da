package models

import (
	"database/sql"
	"fmt"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
)

type gameRow struct {
	Seq int64 `gorm:"primaryKey"`
	domain.Details
	Status        scoring.Status
	HouseholdID   string
	SearchText    string
	Rules         string
	Joker         scoring.Joker
	TurnOrder     scoring.TurnOrder
	Abandoned     bool
	FinishedAt    sql.NullTime
	ChangedAt     sql.NullTime
	Turns         string
	ImportID      string
	ClientPlayers string
	TagKey        string

	seats      []seatRow
	unreadable error // why a column could not be read
}

// storedGame is a game with its rows as they were read, so that only what changes is written.
type storedGame struct {
	domain.Game
	row gameRow
	// origins are the rows that say which merged player an heir's seat is from, so that undoing the merge gives it
	// back. They are the seats, unless a revision is being restored.
	origins []seatRow
}

// apply takes the outcome of one of scoring.Game's methods.
func (g *storedGame) apply(next scoring.Game, err error) error {
	if err == nil {
		g.Table = next
	}
	return err
}

func (g *storedGame) isPast() bool { return g.Seats[0].Entry != scoring.FromDice }

// game works the cards out from the turns.
func (row gameRow) game(rules *scoring.Rules) (*storedGame, error) {
	row.StartedAt, row.CreatedAt, row.UpdatedAt = row.StartedAt.UTC(), row.CreatedAt.UTC(), row.UpdatedAt.UTC()
	game := &storedGame{row: row, origins: row.seats, Game: domain.Game{
		Table:      scoring.Game{Rules: rules, Joker: row.Joker, Order: row.TurnOrder, Abandoned: row.Abandoned},
		Details:    row.Details,
		FinishedAt: row.FinishedAt.Time.UTC(),
		ChangedAt:  row.ChangedAt.Time.UTC(),
		Deleted:    row.Status == domain.StatusDeleted,
	}}
	if err := domain.CheckSeatCount(len(row.seats)); err != nil {
		return nil, err
	}
	game.Seats = make([]scoring.Seat, len(row.seats))
	for i, seat := range row.seats {
		if seat.Seat != i+1 {
			return nil, fmt.Errorf("seat %d is missing", i+1)
		}
		var err error
		if game.Seats[i], err = seat.seat(rules, row.Joker); err != nil {
			return nil, err
		}
	}
	turns, err := decodeTurns(row.Turns, game.Table)
	if err != nil {
		return nil, err
	}
	if err := game.apply(game.Replay(turns)); err != nil {
		return nil, err
	}
	if game.Status() != row.Status { // as when its last turns are lost
		return nil, fmt.Errorf("it should be %s, and is %s", row.Status, game.Status())
	}
	return game, nil
}

// nextRow is the inverse of gameRow.game, and with nextSeats the one place where stored values are derived.
func (g *storedGame) nextRow() gameRow {
	row := g.row
	if row.Name != g.Name || row.Note != g.Note || row.Tag != g.Tag {
		// Search text is folded in Go, since SQLite folds only ASCII.
		row.TagKey, row.SearchText = domain.SpellingKey(g.Tag), domain.SearchKey(g.Name+" "+g.Note+" "+g.Tag)
	}
	row.Details = g.Details
	row.Rules = g.Rules.ID
	row.Joker = g.Joker
	row.TurnOrder = g.Order
	row.Abandoned = g.Abandoned
	row.Status = g.Status()
	row.FinishedAt = nullIfZero(g.FinishedAt)
	row.ChangedAt = nullIfZero(g.ChangedAt)
	row.Turns = encodeTurns(g.Table)
	return row
}

// changesFrom returns the columns that a write has changed. Only those are stored, so most turns rewrite no index.
func (row *gameRow) changesFrom(old *gameRow) columns {
	changes := columns{}
	note(changes, "turns", old.Turns, row.Turns)
	note(changes, "last_turn_id", old.LastTurnID, row.LastTurnID)
	note(changes, "status", old.Status, row.Status)
	note(changes, "abandoned", old.Abandoned, row.Abandoned)
	note(changes, "finished_at", nullIfZero(old.FinishedAt.Time), row.FinishedAt)
	note(changes, "played_on", old.PlayedOn, row.PlayedOn)
	note(changes, "started_at", old.StartedAt, row.StartedAt)
	note(changes, "name", old.Name, row.Name)
	note(changes, "note", old.Note, row.Note)
	if row.Name != old.Name || row.Note != old.Note || row.Tag != old.Tag {
		changes["search_text"] = row.SearchText
	}
	if row.Tag != old.Tag {
		changes["tag"], changes["tag_key"] = row.Tag, row.TagKey
	}
	note(changes, "rules", old.Rules, row.Rules)
	note(changes, "joker", old.Joker, row.Joker)
	note(changes, "turn_order", old.TurnOrder, row.TurnOrder)
	note(changes, "next_game", old.NextGame, row.NextGame)
	return changes
}

// columns are new values by name. Unlike a struct, GORM also stores those that are zero.
type columns = map[string]any

func note[T comparable](changes columns, name string, old, value T) {
	if value != old {
		changes[name] = value
	}
}

// cardsAreFull is true of a finished game even while it is deleted.
func (g *storedGame) cardsAreFull() bool { return g.Table.Status() == scoring.Finished }

// noteFinish keeps FinishedAt in step with the cards.
func (g *storedGame) noteFinish(now time.Time) {
	if !g.cardsAreFull() {
		g.FinishedAt = time.Time{}
	} else if g.FinishedAt.IsZero() {
		g.FinishedAt = now
	}
}
