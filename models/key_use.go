package models

import (
	"context"
	"crypto/sha256"
	"regexp"
	"strings"

	"gorm.io/gorm"

	"dicepad/models/domain"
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
	hash := hashSecret(secret)
	key, err := s.keysOfTheMoment().find(hash, func() (key Key, err error) {
		// The lookup is too short to be worth cancelling, which would cost it a goroutine.
		err = s.query(context.WithoutCancel(ctx), func(db *gorm.DB) (err error) {
			key, err = keyByHash(db, hash)
			return err
		})
		return key, err
	})
	if err != nil {
		return Scope{}, Key{}, orRefusal(err, domain.Refuse(domain.Unauthorized, say("key.wrong")))
	}
	if key.expiredAt(s.clock()) {
		return Scope{}, Key{}, domain.Refuse(domain.Unauthorized, say("key.has_expired"))
	}
	return Scope{store: s, household: key.household}, key, nil
}

// keyUsesKept bounds the memory of which keys were used on which day. One that is forgotten is only written again.
const keyUsesKept = 10_000

// NoteUse records the day on which an authenticated key was used. It writes at
// most once a day, and behind the request's back, so it never delays or fails a turn.
func (s *Store) NoteUse(key Key) {
	today, err := s.dayOf(s.clock(), key.timeZone)
	if err != nil || key.LastUsedOn == today {
		return
	}
	if noted, _ := s.keyUses.ContainsOrAdd(keyUse{key.ID, today}, struct{}{}); noted {
		return
	}
	s.chores.Go(func() {
		// If the storage is failing, the writes that matter say so.
		_ = Scope{store: s, household: key.household}.commit(func(tx *txn) error {
			stale := tx.Model(&keyRow{}).Where("id = ? AND last_used_on <> ?", key.ID, today)
			return stale.Update("last_used_on", today).Error
		})
	})
}

type keyUse struct {
	key string
	day Day
}
