package models

import (
	"cmp"
	"context"
	"fmt"
	"time"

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
	Deleted    bool

	lastTurnID int
	// The rows as they were read, so that only what changed is written.
	stored      gameRow
	storedSeats []seatRow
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
	name, err := CleanLabel(setup.Name)
	if err != nil {
		return nil, InField("/name", err)
	}
	if err := checkSeatCount(len(setup.Players)); err != nil {
		return nil, InField("/players", err)
	}
	return s.writeGame(func(tx *txn) (*Game, error) {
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

// GameEvenIfDeleted returns a game whatever its status.
func (s Scope) GameEvenIfDeleted(ctx context.Context, id string) (*Game, error) {
	return read(ctx, s, func(tx *txn) (*Game, error) { return tx.anyGame(id, forReading) })
}

// GameChange holds what to change about a game. A nil or empty field stays as it is.
type GameChange struct {
	Name      *string // "" clears it
	PlayedOn  Day
	Order     scoring.TurnOrder
	Abandoned *bool
}

// UpdateGame changes a game's details, or abandons or resumes it.
func (s Scope) UpdateGame(id string, change GameChange) (*Game, error) {
	return s.changeGame(id, func(_ *txn, game *Game) (err error) {
		if game.isPast() && change.Order != "" && change.Order != game.Order {
			return refuse(scoring.Conflict, "A past game has no turns to order.")
		}
		game.PlayedOn, game.Order = cmp.Or(change.PlayedOn, game.PlayedOn), cmp.Or(change.Order, game.Order)
		if change.Name != nil {
			if game.Name, err = CleanLabel(*change.Name); err != nil {
				return InField("/name", err)
			}
		}
		if change.Abandoned != nil {
			game.Game, err = game.SetAbandoned(*change.Abandoned)
		}
		return err
	})
}

// DeleteGame puts a game away. Nothing is erased.
func (s Scope) DeleteGame(id string) (*Game, error) {
	return s.changeGame(id, func(_ *txn, game *Game) error {
		game.Deleted = true
		return nil
	})
}

// RestoreGame brings a deleted game back as it was.
func (s Scope) RestoreGame(id string) (*Game, error) {
	return s.writeGame(func(tx *txn) (*Game, error) {
		game, err := tx.anyGame(id, forWriting)
		if err != nil {
			return nil, err
		}
		if err := s.attempt.checkVersion(game); err != nil {
			return nil, err
		}
		game.Deleted = false
		return game, tx.saveGame(game)
	})
}

// writeGame commits a write to a game together with its idempotency key.
func (s Scope) writeGame(change func(*txn) (*Game, error)) (*Game, error) {
	return write(s, func(tx *txn) (*Game, error) {
		game, err := change(tx)
		if err != nil {
			return nil, err
		}
		return game, tx.useKey(s.attempt, game)
	})
}

func (s Scope) changeGame(id string, change func(*txn, *Game) error) (*Game, error) {
	return s.writeGame(func(tx *txn) (*Game, error) { return tx.changeGame(id, s.attempt, change) })
}

// changeGameAndPlayers is changeGame for a change that may make players.
func (s Scope) changeGameAndPlayers(id string, change func(*txn, *Game) error) (*Game, error) {
	return s.writeGame(func(tx *txn) (*Game, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return nil, err
		}
		return tx.changeGame(id, s.attempt, change)
	})
}

// changeGame locks a game, reads it, changes it, and stores what differs.
func (tx *txn) changeGame(id string, attempt Attempt, change func(*txn, *Game) error) (*Game, error) {
	game, err := tx.liveGame(id, forWriting)
	if err != nil {
		return nil, err
	}
	if err := attempt.checkVersion(game); err != nil {
		return nil, err
	}
	if err := change(tx, game); err != nil {
		return nil, err
	}
	return game, tx.saveGame(game)
}

func noSuchGame(id string) *Error {
	return refuse(scoring.NotFound, "There is no game %.40q.", id)
}
