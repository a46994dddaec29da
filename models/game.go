package models

import (
	"cmp"
	"context"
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
	game, err := read(ctx, s, func(tx *txn) (*storedGame, error) { return tx.anyGame(id, forReading) })
	if err != nil {
		return nil, err
	}
	return &game.Game, nil
}

// Texts are what people write about a game. Any may be empty.
type Texts struct{ Name, Note, Tag string }

func (t Texts) cleaned() (clean Texts, _ error) {
	var errs [3]error
	clean.Name, errs[0] = domain.CleanLabel(t.Name)
	clean.Note, errs[1] = domain.CleanNote(t.Note)
	clean.Tag, errs[2] = domain.CleanLabel(t.Tag)
	return clean, cmp.Or(problem.At("/name", errs[0]), problem.At("/note", errs[1]), problem.At("/tag", errs[2]))
}

func (t Texts) writeOn(game *storedGame) error {
	clean, err := t.cleaned()
	game.Name, game.Note, game.Tag = clean.Name, clean.Note, clean.Tag
	return err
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
func (s Scope) UpdateGame(id string, change GameChange) (*Receipt, error) {
	return s.changeGame(id, func(tx *txn, game *storedGame) error {
		if err := tx.setDay(game, cmp.Or(change.PlayedOn, game.PlayedOn)); err != nil {
			return err
		}
		return change.applyTo(game)
	})
}

func (c GameChange) applyTo(game *storedGame) error {
	if game.isPast() && c.Order != "" && c.Order != game.Order {
		return problem.Conflict.New("past_game.no_turn_order")
	}
	game.Order = cmp.Or(c.Order, game.Order)
	texts := Texts{*cmp.Or(c.Name, &game.Name), *cmp.Or(c.Note, &game.Note), *cmp.Or(c.Tag, &game.Tag)}
	if err := texts.writeOn(game); err != nil {
		return err
	}
	if c.Abandoned != nil {
		return game.apply(game.SetAbandoned(*c.Abandoned))
	}
	return nil
}

// DeleteGame puts a game away, even one that is damaged. Nothing is erased.
func (s Scope) DeleteGame(id string) error {
	defer s.store.retryBackup()
	return s.commit(func(tx *txn) error {
		_, err := tx.changeGame(id, func(_ *txn, game *storedGame) error {
			game.Deleted = true
			return nil
		})
		if isDamage(err) {
			return tx.deleteDamaged(id)
		}
		return err
	})
}

// RestoreGame brings a deleted game back as it was.
func (s Scope) RestoreGame(id string) (*Receipt, error) {
	return write(s, func(tx *txn) (*Receipt, error) {
		game, err := tx.anyGame(id, forWriting)
		if err != nil {
			return nil, err
		}
		if err := tx.attempt.checkVersion(game.Version); err != nil {
			return nil, err
		}
		game.Deleted = false
		if err := tx.storeChanges(game, false); err != nil {
			return nil, err
		}
		return tx.receiptFor(game, false)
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
	if err := setup.clean(); err != nil {
		return nil, err
	}
	var sentBefore *storedGame
	receipt, err := write(s.locked(), func(tx *txn) (_ *Receipt, err error) {
		if sentBefore, err = tx.gameByClientID(setup.ClientID); err != nil || sentBefore != nil {
			return nil, err
		}
		game, err := tx.setUp(setup)
		if err != nil {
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

func (n *NewGame) clean() (err error) {
	n.Texts, err = n.cleaned()
	return cmp.Or(err, problem.At("/players", domain.CheckSeatCount(len(n.Players))))
}

// setUp makes a game with its seats, and stores only the players who are new. The household must be locked.
func (tx *txn) setUp(setup NewGame) (*storedGame, error) {
	game := &storedGame{Game: domain.Game{
		Table:     scoring.Game{Rules: setup.Rules, Joker: setup.Joker, Order: setup.Order},
		Details:   domain.Details{StartedAt: tx.noLaterThanNow(setup.StartedAt), ClientID: setup.ClientID},
		ChangedAt: tx.now,
	}}
	game.Name, game.Note, game.Tag = setup.Name, setup.Note, setup.Tag
	if len(setup.Turns) > 0 && tx.noLaterThanNow(setup.Turns[0].At).Before(game.StartedAt) {
		game.StartedAt = tx.noLaterThanNow(setup.Turns[0].At)
	}
	err := tx.setDay(game, setup.PlayedOn)
	if setup.PlayedOn == "" {
		game.PlayedOn, err = tx.nightOf(game.StartedAt, tx.lockedRow.TimeZone)
	}
	if err != nil {
		return nil, err
	}
	if setup.ClientID != "" {
		game.row.ClientPlayers = digestOf(setup.Players)
	}
	for i, player := range setup.Players {
		if err := tx.seat(game, player, scoring.DiceSeat(game.Rules, game.Joker)); err != nil {
			return nil, problem.At(fmt.Sprint("/players/", i), err)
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
		return problem.Invalid.New("game.named_twice", player.Name)
	}
	seat.Player, seat.Name, seat.Colour = player.ID, player.Name, player.Colour
	return game.apply(game.Seated(seat))
}
