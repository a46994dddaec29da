package models

import (
	"database/sql"
	"fmt"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// gameRow is the one list of a game's columns. Every query of a whole game follows from it.
type gameRow struct {
	Seq           int64 `gorm:"primaryKey"`
	ID            string
	HouseholdID   string
	Name          string
	Rules         string
	Joker         scoring.Joker
	TurnOrder     scoring.TurnOrder
	Abandoned     bool
	Status        scoring.Status
	Version       int
	PlayedOn      Day
	CreatedAt     time.Time
	UpdatedAt     time.Time `gorm:"autoUpdateTime:false"`
	FinishedAt    sql.NullTime
	LastTurnID    int
	Turns         string
	ImportID      string
	StartedAt     time.Time
	NextGame      string
	ClientID      string
	ClientPlayers string
	SearchText    string
	Note          string

	unreadable error // why a column could not be read
}

func (gameRow) TableName() string { return "games" }

// storedGame is a game with its rows as they were read, so that only what changes is written.
type storedGame struct {
	Game
	row   gameRow
	seats []seatRow
	// seatsByAlias spares a whole game a query for each turn that spells its player otherwise.
	seatsByAlias map[string]int
	// fromMemory is true if the rows were not read, and so may be out of date.
	fromMemory bool
}

// table is the game as package scoring knows it, which cannot be deleted.
func (g *storedGame) table() scoring.Game { return g.Game.Game }

// apply takes the outcome of one of scoring.Game's methods.
func (g *storedGame) apply(next scoring.Game, err error) error {
	if err == nil {
		g.Game.Game = next
	}
	return err
}

func (g *storedGame) isPast() bool { return g.Seats[0].Entry != scoring.FromDice }

// game works the cards out from the turns.
func (row gameRow) game(rules *scoring.Rules, seats []seatRow) (*storedGame, error) {
	game := &storedGame{row: row, seats: seats, Game: Game{
		Game:       scoring.Game{Rules: rules, Joker: row.Joker, Order: row.TurnOrder, Abandoned: row.Abandoned},
		ID:         row.ID,
		Name:       row.Name,
		Note:       row.Note,
		Version:    row.Version,
		PlayedOn:   row.PlayedOn,
		StartedAt:  row.StartedAt.UTC(),
		CreatedAt:  row.CreatedAt.UTC(),
		UpdatedAt:  row.UpdatedAt.UTC(),
		FinishedAt: row.FinishedAt.Time.UTC(),
		Deleted:    row.Status == domain.StatusDeleted,
		ClientID:   row.ClientID,
		NextGame:   row.NextGame,
		LastTurnID: row.LastTurnID,
	}}
	if err := domain.CheckSeatCount(len(seats)); err != nil {
		return nil, err
	}
	game.Seats = make([]scoring.Seat, len(seats))
	for i, seat := range seats {
		if seat.Seat != i+1 {
			return nil, fmt.Errorf("seat %d is missing", i+1)
		}
		var err error
		if game.Seats[i], err = seat.seat(rules, row.Joker); err != nil {
			return nil, err
		}
	}
	turns, err := decodeTurns(row.Turns, game.table())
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
	row.ID = g.ID
	if row.Name != g.Name || row.Note != g.Note {
		row.Name, row.Note, row.SearchText = g.Name, g.Note, searchText(g.Name, g.Note)
	}
	row.Rules = g.Rules.ID
	row.Joker = g.Joker
	row.TurnOrder = g.Order
	row.Abandoned = g.Abandoned
	row.Status = g.Status()
	row.Version = g.Version
	row.PlayedOn = g.PlayedOn
	row.StartedAt = g.StartedAt
	row.CreatedAt = g.CreatedAt
	row.UpdatedAt = g.UpdatedAt
	row.FinishedAt = nullIfZero(g.FinishedAt)
	row.ClientID = g.ClientID
	row.NextGame = g.NextGame
	row.LastTurnID = g.LastTurnID
	row.Turns = encodeTurns(g.table())
	return row
}

// cardsAreFull is true of a finished game even while it is deleted.
func (g *storedGame) cardsAreFull() bool { return g.table().Status() == scoring.Finished }

// noteFinish keeps FinishedAt in step with the cards.
func (g *storedGame) noteFinish(now time.Time) {
	if !g.cardsAreFull() {
		g.FinishedAt = time.Time{}
	} else if g.FinishedAt.IsZero() {
		g.FinishedAt = now
	}
}
