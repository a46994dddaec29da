package models

import (
	"encoding/hex"
	"fmt"

	"gorm.io/gorm"

	"dicepad/models/domain"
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
	same, err := tx.hasPlayers(game, setup.Players)
	var refusal *Error
	switch {
	case err != nil:
		return nil, err
	case !same:
		refusal = conflict(say("client_id.other_players", setup.ClientID))
	case len(setup.Turns) > game.LastTurnID:
		refusal = conflict(say("client_id.more_turns", setup.ClientID, game.LastTurnID, len(setup.Turns)))
	default:
		return tx.answerWith(game)
	}
	refusal.GameID = game.ID
	return nil, refusal
}

// hasPlayers accepts those who sit there now, and also the list that
// was first sent, whoever has since joined, moved or been renamed.
func (tx *txn) hasPlayers(game *storedGame, players []string) (bool, error) {
	if digestOf(players) == game.row.ClientPlayers {
		return true, nil
	}
	for i, player := range players {
		seat, err := tx.findSeat(game, player)
		if domain.HasCode(err, domain.UnknownPlayer) {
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
