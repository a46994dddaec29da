package models

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// withClientID narrows a household's games to the one that an app knows by that name.
func withClientID(games *gorm.DB, clientID string) *gorm.DB {
	return games.Where("client_id = ? AND client_id <> ''", clientID) // the condition of its index
}

// gameByClientID returns nil if there is none.
func (tx *txn) gameByClientID(clientID string) (*storedGame, error) {
	if clientID != "" {
		if row, found := take[gameRow](tx, withClientID(tx.own(), clientID).Select("id")); found {
			return tx.anyGame(row.ID)
		}
	}
	return nil, nil
}

// answerRepeat answers a game that is sent again with the one that is there, unless that would drop something unseen.
// It compares them outside the writer, since that may take all of a large game's revisions.
func (s Scope) answerRepeat(setup NewGame, game *storedGame) (*Receipt, error) {
	ctx := s.store.running
	sent, err := read(ctx, s, func(tx *txn) (repeat, error) { return tx.readRepeat(setup, game) })
	if err != nil {
		return nil, err
	}
	known := sent.begins(game.Table)
	if !known {
		err = s.eachRevision(ctx, game, game.Version, func(_ revisionRow, was *storedGame) bool {
			known = sent.begins(was.Table)
			return !known
		})
	}
	if err != nil || !known {
		return nil, cmp.Or(err, s.key.clientIDTaken(game, locale.Say("client_id.other_turns", setup.ClientID)))
	}
	return write(s, func(tx *txn) (*Receipt, error) { return tx.receiptFor(game, true) })
}

// repeat is the turns of a game that was sent again.
type repeat struct {
	joker scoring.Joker
	turns []scoring.Turn // whose players are as they were written
	// mayBe has, for each player as written, the ids of those who have that name or had it.
	mayBe map[string][]string
}

// readRepeat refuses a repeat that differs from the game in more than its turns.
func (tx *txn) readRepeat(setup NewGame, game *storedGame) (r repeat, err error) {
	switch {
	case !tx.hasPlayers(game, setup.Players):
		return r, tx.key.clientIDTaken(game, locale.Say("client_id.other_players", setup.ClientID))
	case setup.Rules.ID != game.Rules.ID:
		return r, tx.key.clientIDTaken(game, locale.Say("client_id.other_rules", setup.ClientID))
	case len(setup.Turns) > game.LastTurnID:
		more := locale.Say("client_id.more_turns", setup.ClientID, game.LastTurnID, len(setup.Turns))
		return r, tx.key.clientIDTaken(game, more)
	}
	ids := tx.Model(&seatRow{}).Select("player_id").Where("game_seq = ?", game.row.Seq)
	seated := find[playerRow](tx, tx.Where("id IN (?)", ids))
	r = repeat{joker: setup.Joker, mayBe: map[string][]string{}}
	for i, entry := range setup.Turns {
		turn := scoring.Turn{Player: cmp.Or(entry.Player, setup.Players[0])}
		if turn.Move, err = tx.readMove(setup.Rules, entry); err != nil {
			return r, domain.AtTurn(i, err)
		}
		if r.turns = append(r.turns, turn); r.mayBe[turn.Player] != nil {
			continue
		}
		player, _ := tx.findPlayer(turn.Player) // nobody may have the name now
		r.mayBe[turn.Player] = []string{turn.Player, player.ID}
		for _, row := range seated {
			if slices.Contains(row.Formerly(), domain.NameKey(turn.Player)) {
				r.mayBe[turn.Player] = append(r.mayBe[turn.Player], row.LeadsTo())
			}
		}
	}
	return r, nil
}

// begins reports whether the turns are the first of a game.
func (r repeat) begins(game scoring.Game) bool {
	first := game.Turns[:min(len(r.turns), len(game.Turns))]
	return slices.EqualFunc(r.turns, first, func(sent, stored scoring.Turn) bool {
		seat, _ := game.SeatOf(stored.Player)
		samePlayer := slices.Contains(r.mayBe[sent.Player], stored.Player) || sent.Player == game.Seats[seat].Name
		sameMove := sent.Dice == stored.Dice && sent.Box == stored.Box && sent.Scratch == stored.Scratch
		samePoints := !sent.HasPoints || sent.Points == stored.Earned.Points
		jokerMayMatter := stored.Earned.Joker || stored.Dice.AllAlike()
		return samePlayer && sameMove && samePoints && (r.joker == game.Joker || !jokerMayMatter)
	})
}

// clientIDTaken names the game in the way, unless the key is tied to another.
func (k Key) clientIDTaken(holder *storedGame, why locale.Message) error {
	refusal := problem.Conflict.With(why)
	if k.GameID == "" {
		refusal.Game = holder.ID
	}
	return refusal
}

// hasPlayers accepts those who sit there now, and also the list that
// was first sent, whoever has since joined, moved or been renamed.
func (tx *txn) hasPlayers(game *storedGame, players []string) bool {
	if tx.exists(tx.Model(&gameRow{}).Where("seq = ? AND client_players = ?", game.row.Seq, digestOf(players))) {
		return true
	}
	for i, player := range players {
		if seat, err := tx.findSeat(game, player); err != nil || seat != i {
			return false
		}
	}
	return len(players) == len(game.Seats)
}

func digestOf(players []string) string {
	var keys []byte
	for _, player := range players {
		keys = fmt.Appendln(keys, domain.NameKey(player))
	}
	return hex.EncodeToString(shortHash(keys))
}
