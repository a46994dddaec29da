package models

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// withClientID finds the household's game that an app knows by that name.
func (tx *txn) withClientID(clientID string) *gorm.DB {
	return tx.own().Where("client_id = ? AND client_id <> ''", clientID) // the condition of its index
}

// gameByClientID returns nil if there is none.
func (tx *txn) gameByClientID(clientID string) (*storedGame, error) {
	if clientID == "" {
		return nil, nil
	}
	var ids []string
	if err := tx.withClientID(clientID).Model(&gameRow{}).Pluck("id", &ids).Error; err != nil || len(ids) == 0 {
		return nil, err
	}
	return tx.anyGame(ids[0], forWriting) // locked, or a change could come between its row and its seats
}

// answerRepeat answers a game that is sent again with the one that is there, unless that would drop something unseen.
func (tx *txn) answerRepeat(setup NewGame, game *storedGame) (*Receipt, error) {
	switch same, err := tx.hasPlayers(game, setup.Players); {
	case err != nil:
		return nil, err
	case !same:
		return nil, tx.clientIDTaken(game, locale.Say("client_id.other_players", setup.ClientID))
	case setup.Rules.ID != game.Rules.ID:
		return nil, tx.clientIDTaken(game, locale.Say("client_id.other_rules", setup.ClientID))
	case len(setup.Turns) > game.LastTurnID:
		more := locale.Say("client_id.more_turns", setup.ClientID, game.LastTurnID, len(setup.Turns))
		return nil, tx.clientIDTaken(game, more)
	}
	sent, err := tx.turnsAsSent(setup)
	if err != nil {
		return nil, err
	}
	known := beginsWith(game.Table, sent)
	if !known {
		err = tx.eachRevision(game, func(_ revisionRow, was *storedGame) bool {
			known = beginsWith(was.Table, sent)
			return !known
		})
	}
	if err != nil || !known {
		return nil, cmp.Or(err, tx.clientIDTaken(game, locale.Say("client_id.other_turns", setup.ClientID)))
	}
	return tx.receiptFor(game, true)
}

// clientIDTaken names the game in the way, unless the key is tied to another.
func (tx *txn) clientIDTaken(holder *storedGame, why locale.Message) error {
	refusal := problem.Conflict.With(why)
	if tx.key.GameID == "" {
		refusal.Game = holder.ID
	}
	return refusal
}

// turnsAsSent scores the turns of a repeat on cards of their own. A name that no longer leads to anyone stays a name.
func (tx *txn) turnsAsSent(setup NewGame) ([]scoring.Turn, error) {
	table := scoring.Game{Rules: setup.Rules, Joker: setup.Joker}
	turns, players := make([]scoring.Turn, len(setup.Turns)), map[string]string{}
	for i, entry := range setup.Turns {
		name := cmp.Or(entry.Player, setup.Players[0])
		if players[name] == "" {
			player, err := tx.findPlayer(name)
			if err != nil && !errors.Is(err, gorm.ErrRecordNotFound) {
				return nil, err
			}
			players[name] = cmp.Or(player.ID, "named "+domain.NameKey(name))
			if _, seated := table.SeatOf(players[name]); !seated {
				table.Seats = append(table.Seats, scoring.Seat{Player: players[name], Entry: scoring.FromDice})
			}
		}
		move, err := tx.readMove(setup.Rules, entry)
		if err != nil || len(table.Seats) > scoring.MaxSeats {
			return nil, domain.AtTurn(i, cmp.Or(err, domain.CheckSeatCount(len(table.Seats))))
		}
		turns[i] = scoring.Turn{ID: i + 1, Player: players[name], Move: move}
	}
	if played, err := table.Replay(turns); err == nil {
		return played.Turns, nil
	}
	return turns, nil // which have earned nothing, and so equal no turn that was played
}

// beginsWith reports whether some turns are the first of a game. A player who has no seat there, as after a rename,
// may stand for any one who has.
func beginsWith(game scoring.Game, turns []scoring.Turn) bool {
	if len(turns) > len(game.Turns) {
		return false
	}
	standsFor := map[string]string{}
	for _, seat := range game.Seats {
		standsFor[seat.Player] = seat.Player
	}
	for i, sent := range turns {
		stored := game.Turns[i]
		standsFor[sent.Player] = cmp.Or(standsFor[sent.Player], stored.Player)
		if standsFor[sent.Player] != stored.Player || sent.Move != stored.Move || sent.Earned != stored.Earned {
			return false
		}
	}
	return true
}

// hasPlayers accepts those who sit there now, and also the list that
// was first sent, whoever has since joined, moved or been renamed.
func (tx *txn) hasPlayers(game *storedGame, players []string) (bool, error) {
	var asFirstSent int64
	same := tx.Model(&gameRow{}).Where("seq = ? AND client_players = ?", game.row.Seq, digestOf(players))
	if err := same.Count(&asFirstSent).Error; err != nil || asFirstSent > 0 {
		return true, err
	}
	for i, player := range players {
		seat, err := tx.findSeat(game, player)
		if problem.CodeOf(err) == problem.UnknownPlayer {
			return false, nil
		}
		if err != nil || seat != i {
			return false, err
		}
	}
	return len(players) == len(game.Seats), nil
}

func digestOf(players []string) string {
	var keys []byte
	for _, player := range players {
		keys = fmt.Appendln(keys, domain.NameKey(player))
	}
	return hex.EncodeToString(shortHash(keys))
}
