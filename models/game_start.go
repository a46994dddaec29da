package models

import (
	"cmp"
	"fmt"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// NewGame is what it takes to start a game.
type NewGame struct {
	Name      string
	Note      string
	Rules     *scoring.Rules
	Joker     scoring.Joker
	Order     scoring.TurnOrder
	StartedAt time.Time // none, or one still to come, means now
	PlayedOn  Day       // none means the day of StartedAt
	Players   []string  // ids or names, in seat order
	// ClientID is an app's own name for the game. It is stored only once under that.
	ClientID string
	// Turns are played in order. If one is refused, nothing is stored.
	Turns []TurnEntry
}

// StartGame stores a new game, and makes a player for each name that is new.
func (s Scope) StartGame(setup NewGame) (*Receipt, error) {
	if err := setup.clean(); err != nil {
		return nil, err
	}
	return write(s, func(tx *txn) (*Receipt, error) {
		household, err := tx.lockHousehold()
		if err != nil {
			return nil, err
		}
		switch sentBefore, err := tx.gameByClientID(setup.ClientID); {
		case err != nil:
			return nil, err
		case sentBefore != nil:
			return tx.answerRepeat(setup, sentBefore)
		}
		game, err := tx.setUp(setup, household)
		if err != nil {
			return nil, err
		}
		if place, err := tx.play(game, setup.Turns...); err != nil {
			return nil, domain.InTurn(place, err)
		}
		return tx.createGame(game)
	})
}

// CreateGame is StartGame for a caller that wants only the game.
func (s Scope) CreateGame(setup NewGame) (*Game, error) { return gameOf(s.StartGame(setup)) }

func (n *NewGame) clean() (err error) {
	if n.Name, err = domain.CleanLabel(n.Name); err != nil {
		return domain.InField("/name", err)
	}
	if n.Note, err = domain.CleanNote(n.Note); err != nil {
		return domain.InField("/note", err)
	}
	return domain.InField("/players", domain.CheckSeatCount(len(n.Players)))
}

// setUp makes a game with its seats, and stores only the players who are new. The household must be locked.
func (tx *txn) setUp(setup NewGame, household householdRow) (*storedGame, error) {
	game := &storedGame{Game: Game{
		Game:      scoring.Game{Rules: setup.Rules, Joker: setup.Joker, Order: setup.Order},
		Name:      setup.Name,
		Note:      setup.Note,
		StartedAt: tx.noLaterThanNow(setup.StartedAt),
		ClientID:  setup.ClientID,
	}}
	day, err := tx.store.dayOf(game.StartedAt, household.TimeZone)
	if err != nil {
		return nil, err
	}
	game.PlayedOn = cmp.Or(setup.PlayedOn, day)
	if setup.ClientID != "" {
		game.row.ClientPlayers = digestOf(setup.Players)
	}
	for i, player := range setup.Players {
		if err := tx.seat(game, player, scoring.DiceSeat(game.Rules, game.Joker)); err != nil {
			return nil, domain.InField(fmt.Sprint("/players/", i), err)
		}
	}
	return game, nil
}

// seat gives a player a seat in a game that is being set up.
func (tx *txn) seat(game *storedGame, idOrName string, seat scoring.Seat) error {
	player, err := tx.findOrAddPlayer(idOrName)
	if err != nil {
		return err
	}
	if _, twice := game.SeatOf(player.ID); twice {
		return domain.Invalid(say("game.named_twice", player.Name))
	}
	seat.Player, seat.Name = player.ID, player.Name
	return game.apply(game.Seated(seat))
}
