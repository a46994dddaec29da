package models

import (
	"cmp"
	"context"
	"crypto/sha256"
	"regexp"
	"strings"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// secretPrefix lets a key be recognised wherever it turns up by mistake.
const secretPrefix = "dpk_"

var secretShape = regexp.MustCompile(secretPrefix + `[A-Z2-7]+`)

// HideKeys blanks out anything in text that looks like a key.
func HideKeys(text string) string {
	if !strings.Contains(text, secretPrefix) {
		return text
	}
	return secretShape.ReplaceAllLiteralString(text, "[key]")
}

// hashSecret needs no salt or stretching: a secret is 130 random bits.
func hashSecret(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// Authenticate finds the key with a secret, and the scope of its household.
func (s *Store) Authenticate(ctx context.Context, secret string) (Scope, Key, error) {
	var row keyRow
	err := s.query(ctx, func(db *gorm.DB) error {
		const needed = `id, household_id, label, role, game_id, follows, stops_at, last_used_on, expires_at,
			(SELECT time_zone FROM households WHERE id = household_id) AS time_zone`
		return db.Clauses(selecting(needed)).Find(&row, "hash = ?", hashSecret(secret)).Error
	})
	if err != nil || row.ID == "" {
		return Scope{}, Key{}, cmp.Or[error](err, problem.Unauthorized.New("key.wrong"))
	}
	key := row.key()
	if key.expiredAt(s.clock()) {
		return Scope{}, Key{}, problem.Unauthorized.New("key.has_expired")
	}
	return Scope{store: s, household: key.HouseholdID, key: key}, key, nil
}

// keyUsesKept bounds the memory of which keys were used on which day. One that is forgotten is only written again.
const keyUsesKept = 10_000

// NoteUse records the day on which an authenticated key was used. It writes at
// most once a day, in the background, so it never delays or fails a turn.
func (s *Store) NoteUse(key Key) {
	today, err := s.dayOf(s.clock(), key.TimeZone)
	if err != nil || key.LastUsedOn == today {
		return
	}
	if noted, _ := s.keyUses.ContainsOrAdd(keyUse{key.ID, today}, struct{}{}); noted {
		return
	}
	s.chores.Go(func() {
		// If the storage is failing, the writes that matter say so.
		_ = Scope{store: s, household: key.HouseholdID}.commit(func(tx *txn) error {
			stale := tx.Model(&keyRow{}).Where("id = ? AND last_used_on <> ?", key.ID, today)
			return stale.Update("last_used_on", today).Error
		})
	})
}

type keyUse struct {
	key string
	day domain.Day
}

// ReachedGame is a game that a tied key reaches, with the ids of its rule set and its rematch.
type ReachedGame struct {
	ID, Rules, NextGame string
	PlayedOn            domain.Day
}

// ReachOf finds a tied key's game and, if the key follows, the games after that one, past deleted ones too.
func (s Scope) ReachOf(ctx context.Context, key Key) ([]ReachedGame, error) {
	return list[ReachedGame](ctx, s, func(tx *txn) *gorm.DB { return tx.reachOf(key) })
}

// reachOf lists the games in the order in which they follow each other.
func (tx *txn) reachOf(key Key) *gorm.DB {
	const chain = `WITH RECURSIVE chain AS (
			SELECT seq, id, rules, next_game, played_on FROM games WHERE id = ? AND household_id = ?
			UNION
			SELECT games.seq, games.id, games.rules, games.next_game, games.played_on
			FROM chain JOIN games ON games.id = chain.next_game
			WHERE ? AND games.id <> ?
		) SELECT * FROM chain ORDER BY seq`
	return tx.Raw(chain, key.GameID, tx.household, key.Follows, key.StopsAt)
}

// firstRematchOfAnotherDay finds where a new following key stops, so that a link to an old game does not open
// all the evenings since. It is settled once, because a play key can change the day of its own game.
func (tx *txn) firstRematchOfAnotherDay(key Key) (id string) {
	if !key.Follows {
		return ""
	}
	games := find[ReachedGame](tx, tx.reachOf(key))
	for i, game := range games {
		if i > 0 && (game.PlayedOn != games[0].PlayedOn || game.PlayedOn == "") {
			return game.ID
		}
	}
	return ""
}
