package models

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"dicepad/scoring"
)

// Game is a stored game. Its cards are worked out from its turns whenever it is read.
type Game struct {
	scoring.Game
	ID         string
	Name       string
	Version    int
	PlayedOn   Day
	CreatedAt  time.Time
	UpdatedAt  time.Time
	FinishedAt time.Time // zero unless every card is full

	deleted    bool
	lastTurnID int
	// The rows as they were read, so that only what changed is written.
	stored      gameRow
	storedSeats []seatRow
}

// Deleted is the status of a game that was put away, and can be restored.
const Deleted scoring.Status = "deleted"

// Status says whether the game goes on.
func (g *Game) Status() scoring.Status {
	if g.deleted {
		return Deleted
	}
	return g.Game.Status()
}

// NewGame is what it takes to start a game.
type NewGame struct {
	Name     string
	Rules    *scoring.Rules
	Joker    scoring.Joker
	Order    scoring.TurnOrder
	PlayedOn Day      // none means today
	Players  []string // ids or names, in seat order
}

// CreateGame starts a game, and makes a player for each name that is new.
func (s Scope) CreateGame(setup NewGame) (*Game, error) {
	name, err := cleanLabel(setup.Name)
	if err != nil {
		return nil, InField("/name", err)
	}
	if err := checkSeatCount(len(setup.Players)); err != nil {
		return nil, InField("/players", err)
	}
	return write(s, func(tx *txn) (*Game, error) {
		household, err := tx.lockHousehold()
		if err != nil {
			return nil, err
		}
		game := &Game{Name: name, PlayedOn: setup.PlayedOn}
		game.Rules, game.Joker, game.Order = setup.Rules, setup.Joker, setup.Order
		if game.PlayedOn == "" {
			if game.PlayedOn, err = s.store.today(household); err != nil {
				return nil, err
			}
		}
		for i, player := range setup.Players {
			if err := tx.seat(game, player, scoring.DiceSeat(game.Rules, game.Joker)); err != nil {
				return nil, InField(fmt.Sprintf("/players/%d", i), err)
			}
		}
		return game, tx.insertGame(game)
	})
}

func checkSeatCount(count int) error {
	if count < 1 || count > scoring.MaxSeats {
		return refuse(scoring.Invalid, "A game has 1 to %d players, not %d.", scoring.MaxSeats, count)
	}
	return nil
}

// seat gives a player a seat in a game that is being set up.
func (tx *txn) seat(game *Game, idOrName string, seat scoring.Seat) error {
	player, err := tx.findOrAddPlayer(idOrName)
	if err != nil {
		return err
	}
	if _, twice := game.SeatOf(player.ID); twice {
		return refuse(scoring.Invalid, "%s is named twice.", player.Name)
	}
	seat.Player, seat.Name = player.ID, player.Name
	game.Game, err = game.Seated(seat)
	return err
}

// Game returns a game that has not been deleted.
func (s Scope) Game(ctx context.Context, id string) (*Game, error) {
	return read(ctx, s, func(tx *txn) (*Game, error) { return tx.liveGame(id, forReading) })
}

// changeGame is the way of every write to a game: lock it, read it, change it, and store what differs.
func (s Scope) changeGame(id string, change func(*txn, *Game) error) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := tx.liveGame(id, forWriting)
		if err != nil {
			return nil, err
		}
		if err := change(tx, game); err != nil {
			return nil, err
		}
		return game, tx.saveGame(game)
	})
}

// findSeat finds the seat of a player who is named by id or by name.
func (tx *txn) findSeat(game *Game, idOrName string) (int, error) {
	for i := range game.Seats {
		if game.Seats[i].Player == idOrName || game.Seats[i].Name == idOrName {
			return i, nil
		}
	}
	player, err := tx.findPlayer(idOrName)
	if err != nil && !errors.Is(err, gorm.ErrRecordNotFound) {
		return 0, err
	}
	seat, ok := game.SeatOf(player.ID)
	if !ok {
		return 0, refuse(UnknownPlayer, "There is no player %.70q in this game.", idOrName)
	}
	return seat, nil
}

func noSuchGame(id string) *Error {
	return refuse(scoring.NotFound, "There is no game %.40q.", id)
}
