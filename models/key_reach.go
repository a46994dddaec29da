package models

import "context"

// ReachedGame is a game that a tied key reaches, with the ids of its rule set and its rematch.
type ReachedGame struct {
	ID, Rules, NextGame string
	PlayedOn            Day
}

// ReachOf finds a tied key's game and, if the key follows, the games after that one, past deleted ones too.
func (s Scope) ReachOf(ctx context.Context, key Key) (games []ReachedGame, err error) {
	err = s.query(ctx, func(tx *txn) error {
		games, err = tx.reachOf(key)
		return err
	})
	return games, err
}

// reachOf lists the games in the order in which they follow each other.
func (tx *txn) reachOf(key Key) (games []ReachedGame, err error) {
	const chain = `WITH RECURSIVE chain AS (
			SELECT seq, id, rules, next_game, played_on FROM games WHERE id = ? AND household_id = ?
			UNION
			SELECT games.seq, games.id, games.rules, games.next_game, games.played_on
			FROM chain JOIN games ON games.id = chain.next_game
			WHERE ? AND games.id <> ?
		) SELECT * FROM chain ORDER BY seq`
	err = tx.Raw(chain, key.GameID, tx.household, key.Follows, key.StopsAt).Scan(&games).Error
	return games, err
}

// firstRematchOfAnotherDay finds where a new following key stops, so that a link to an old game does not open
// all the evenings since. It is settled once, because a play key can change the day of its own game.
func (tx *txn) firstRematchOfAnotherDay(key Key) (id string, err error) {
	if !key.Follows {
		return "", nil
	}
	games, err := tx.reachOf(key)
	for i, game := range games {
		if i > 0 && (game.PlayedOn != games[0].PlayedOn || game.PlayedOn == "") {
			return game.ID, nil
		}
	}
	return "", err
}
