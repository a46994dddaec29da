package models

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// Game returns a game that has not been deleted.
func (s Scope) Game(ctx context.Context, id string) (*domain.Game, error) {
	game, err := s.GameEvenIfDeleted(ctx, id)
	if err == nil && game.Deleted {
		return nil, noSuchGame(id)
	}
	return game, err
}

// GameEvenIfDeleted returns a game whatever its status.
func (s Scope) GameEvenIfDeleted(ctx context.Context, id string) (*domain.Game, error) {
	game, err := read(ctx, s, func(tx *txn) (*storedGame, error) { return tx.anyGame(id) })
	if err != nil {
		return nil, err
	}
	return &game.Game, nil
}

// Texts are what people write about a game. Any may be empty.
type Texts struct{ Name, Note, Tag string }

func (t Texts) writeOn(game *storedGame) error {
	var errs [3]error
	game.Name, errs[0] = domain.CleanLabel(t.Name)
	game.Note, errs[1] = domain.CleanNote(t.Note)
	game.Tag, errs[2] = domain.CleanLabel(t.Tag)
	return cmp.Or(problem.At("/name", errs[0]), problem.At("/note", errs[1]), problem.At("/tag", errs[2]))
}

// beginWith is the first check of a game that is entered whole.
func (g *storedGame) beginWith(texts Texts, seats int) error {
	return cmp.Or(texts.writeOn(g), problem.At("/players", domain.CheckSeatCount(seats)))
}

// GameChange holds what to change about a game. A nil or empty field stays as it is.
type GameChange struct {
	Name      *string // "" clears it
	Note      *string // "" clears it
	Tag       *string // "" clears it
	PlayedOn  domain.Day
	Order     scoring.TurnOrder
	Abandoned *bool
}

// UpdateGame changes a game's details, or abandons or resumes it.
func (s Scope) UpdateGame(id string, c GameChange) (*Receipt, error) {
	return s.changeGame(id, func(tx *txn, game *storedGame) error {
		if err := tx.setDay(game, cmp.Or(c.PlayedOn, game.PlayedOn)); err != nil {
			return err
		}
		if game.isPast() && c.Order != "" && c.Order != game.Order {
			return problem.Conflict.New("past_game.no_turn_order")
		}
		game.Order = cmp.Or(c.Order, game.Order)
		texts := Texts{*cmp.Or(c.Name, &game.Name), *cmp.Or(c.Note, &game.Note), *cmp.Or(c.Tag, &game.Tag)}
		if err := texts.writeOn(game); err != nil || c.Abandoned == nil {
			return err
		}
		return game.apply(game.SetAbandoned(*c.Abandoned))
	})
}

// DeleteGame puts a game away, even one that is damaged. Nothing is erased.
func (s Scope) DeleteGame(id string) error {
	defer s.store.retryBackup()
	return s.commit(func(tx *txn) error {
		_, err := tx.changeGame(id, tx.liveGame, func(_ *txn, game *storedGame) error {
			game.Deleted = true
			return nil
		})
		if !errors.Is(err, errDamaged) {
			return err
		}
		// Its client_id is freed, so that an app which still has the game can send it again.
		tx.touchGames(tx.own().Where("id = ?", id), columns{"status": domain.StatusDeleted, "client_id": ""})
		tx.announceAll()
		return nil
	})
}

// RestoreGame brings a deleted game back as it was.
func (s Scope) RestoreGame(id string) (*Receipt, error) {
	return write(s, func(tx *txn) (*Receipt, error) {
		return tx.changeGame(id, tx.anyGame, func(_ *txn, game *storedGame) error {
			game.Deleted = false
			return nil
		})
	})
}

// NewGame is what it takes to start a game.
type NewGame struct {
	Texts
	Rules     *scoring.Rules
	Joker     scoring.Joker
	Order     scoring.TurnOrder
	StartedAt time.Time  // none, or one still to come, means now; the first turn may bring it forward
	PlayedOn  domain.Day // none means the night that StartedAt belongs to
	Players   []string   // ids or names, in seat order
	// ClientID is an app's own name for the game. It is stored only once under that.
	ClientID string
	// Turns are played in order. If one is refused, nothing is stored.
	Turns []TurnEntry
}

// StartGame stores a new game, and makes a player for each name that is new.
func (s Scope) StartGame(setup NewGame) (*Receipt, error) {
	game := &storedGame{}
	if err := game.beginWith(setup.Texts, len(setup.Players)); err != nil {
		return nil, err
	}
	var sentBefore *storedGame
	receipt, err := write(s.locked(), func(tx *txn) (_ *Receipt, err error) {
		if sentBefore, err = tx.gameByClientID(setup.ClientID); err != nil || sentBefore != nil {
			return nil, err
		}
		if err := tx.setUp(game, setup); err != nil {
			return nil, err
		}
		if place, err := tx.play(game, setup.Turns...); err != nil {
			return nil, domain.AtTurn(place, err)
		}
		return tx.createGame(game)
	})
	if err == nil && sentBefore != nil {
		return s.answerRepeat(setup, sentBefore)
	}
	return receipt, err
}

// setUp gives a new game its settings and seats, and stores only the players who are new. The household must be locked.
func (tx *txn) setUp(game *storedGame, setup NewGame) error {
	game.Table = scoring.Game{Rules: setup.Rules, Joker: setup.Joker, Order: setup.Order}
	game.StartedAt, game.ChangedAt = tx.noLaterThanNow(setup.StartedAt), tx.now
	if len(setup.Turns) > 0 && tx.noLaterThanNow(setup.Turns[0].At).Before(game.StartedAt) {
		game.StartedAt = tx.noLaterThanNow(setup.Turns[0].At)
	}
	if setup.PlayedOn == "" {
		game.PlayedOn = tx.nightOf(game.StartedAt)
	} else if err := tx.setDay(game, setup.PlayedOn); err != nil {
		return err
	}
	if setup.ClientID != "" {
		game.ClientID, game.row.ClientPlayers = setup.ClientID, digestOf(setup.Players)
	}
	for i, player := range setup.Players {
		if err := tx.seat(game, player, scoring.DiceSeat(game.Rules, game.Joker)); err != nil {
			return problem.At(fmt.Sprint("/players/", i), err)
		}
	}
	return nil
}

// seat gives a player a seat in a game that is being set up.
func (tx *txn) seat(game *storedGame, idOrName string, seat scoring.Seat) error {
	player, err := tx.findOrAddPlayer(idOrName)
	if err != nil {
		return err
	}
	if _, twice := game.SeatOf(player.ID); twice {
		return problem.Invalid.New("game.named_twice", player.Name)
	}
	seat.Player, seat.Name, seat.Colour = player.ID, player.Name, player.Colour
	return game.apply(game.Seated(seat))
}
