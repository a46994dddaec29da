package models

import (
	"cmp"
	"slices"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// Rematch holds what is to differ from the game before. A zero field stays as it was.
type Rematch struct {
	Players []string       // ids or names; the default is those who did not leave
	Rules   *scoring.Rules // other rules also reset the Joker setting
	Joker   string
	Order   scoring.TurnOrder
	// Starts is one of the players. The seats turn round so that they are first.
	Starts string
	// StartedAt and ClientID are the new game's, as in a NewGame.
	StartedAt time.Time
	ClientID  string
	// Unless, if set, may refuse the game before. It is not asked when that has a rematch already.
	Unless func(before *domain.Game) error
	// UnlessNext, if set, may refuse to answer with the rematch that is there already.
	UnlessNext func(next *domain.Game) error
}

// Rematch starts the game that follows another. If there is one already, it answers
// with that, whatever else was asked, so that two phones get one game.
func (s Scope) Rematch(id string, rematch Rematch) (*Receipt, error) {
	return write(s.locked(), func(tx *txn) (*Receipt, error) {
		before, err := tx.liveGame(id)
		if err != nil {
			return nil, err
		}
		next, err := tx.liveGame(before.NextGame)
		if problem.CodeOf(err) == problem.NotFound {
			return tx.startAfter(before, rematch)
		}
		if err == nil && rematch.UnlessNext != nil {
			err = rematch.UnlessNext(&next.Game)
		}
		if err != nil {
			return nil, err
		}
		return tx.receiptFor(next, true)
	})
}

func (tx *txn) startAfter(before *storedGame, rematch Rematch) (*Receipt, error) {
	if rematch.Unless != nil {
		if err := rematch.Unless(&before.Game); err != nil {
			return nil, err
		}
	}
	if err := tx.attempt.checkVersion(before.Version); err != nil {
		return nil, err
	}
	switch holder, err := tx.gameByClientID(rematch.ClientID); {
	case err != nil:
		return nil, err
	case holder != nil && holder.ID == before.NextGame: // it was sent before, and deleted since
		return tx.receiptFor(holder, true)
	case holder != nil:
		return nil, tx.key.clientIDTaken(holder, locale.Say("client_id.other_game", rematch.ClientID))
	}
	next := &storedGame{}
	if err := tx.setUpRematch(next, before, rematch); err != nil {
		return nil, err
	}
	if err := tx.insertGame(next); err != nil {
		return nil, err
	}
	if before.NextGame != "" {
		tx.announceKeys() // a following key loses the deleted game, and those after it
	}
	before.NextGame = next.ID
	tx.storeChanges(before, false)
	tx.announce(&next.Game) // second, so that a following key's stream has heard that it reaches it
	return tx.receiptFor(next, false)
}

func (tx *txn) setUpRematch(next, before *storedGame, r Rematch) (err error) {
	setup := NewGame{
		Players: r.Players, Rules: cmp.Or(r.Rules, before.Rules),
		Joker: before.Joker, Order: cmp.Or(r.Order, before.Order), StartedAt: r.StartedAt, ClientID: r.ClientID,
	}
	if r.Joker != "" || setup.Rules.ID != before.Rules.ID {
		if setup.Joker, err = setup.Rules.ParseJoker(r.Joker); err != nil {
			return problem.At("/joker", err)
		}
	}
	for _, seat := range before.Seats {
		if r.Players == nil && !seat.Left {
			setup.Players = append(setup.Players, seat.Player)
		}
	}
	if err := next.beginWith(Texts{Tag: before.Tag}, len(setup.Players)); err != nil {
		return err
	}
	if err := tx.setUp(next, setup); err != nil || r.Starts == "" {
		return err
	}
	first, err := tx.findSeat(next, r.Starts)
	next.Seats = slices.Concat(next.Seats[first:], next.Seats[:first])
	return problem.At("/starts", err)
}
