package models

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"slices"
	"time"

	"dicepad/models/domain"

	"gorm.io/gorm"
)

// Key describes a key, without its secret.
type Key struct {
	Seq    int // rises with each key made
	ID     string
	Role   Role
	GameID string // the game that it is tied to; "" for none
	// Follows lets a tied key also reach the rematches that come after its game.
	Follows bool
	// StopsAt is the id of the first rematch that a following key does not reach, if there is one.
	StopsAt    string
	Label      string
	CreatedAt  time.Time
	CreatedBy  string    // the id of the key that made it, if one did
	LastUsedOn Day       // none if it was never used
	ExpiresAt  time.Time // zero if it never does

	household, timeZone string // known once it has been authenticated
}

func (k Key) expiredAt(now time.Time) bool { return !k.ExpiresAt.IsZero() && !now.Before(k.ExpiresAt) }

type keyRow struct {
	Seq         int `gorm:"primaryKey"`
	ID          string
	HouseholdID string
	Hash        []byte
	Role        Role
	GameID      string
	Label       string
	CreatedAt   time.Time
	Follows     bool
	CreatedBy   string
	LastUsedOn  Day
	ExpiresAt   sql.NullTime
	StopsAt     string
}

func (keyRow) TableName() string { return "access_keys" }

func (row keyRow) key() Key {
	return Key{
		Seq: row.Seq, ID: row.ID, Role: row.Role, GameID: row.GameID, Follows: row.Follows, Label: row.Label,
		CreatedAt: row.CreatedAt.UTC(), CreatedBy: row.CreatedBy,
		LastUsedOn: row.LastUsedOn, ExpiresAt: row.ExpiresAt.Time.UTC(), StopsAt: row.StopsAt,
	}
}

// CreateKey makes a key as it is wanted, and returns its secret this once.
// If it is CreatedBy a key that expires, it expires no later.
func (s Scope) CreateKey(wanted Key) (key Key, secret string, err error) {
	key, err = write(s, func(tx *txn) (Key, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return Key{}, err
		}
		if err := tx.checkKey(&wanted); err != nil {
			return Key{}, err
		}
		key, secret, err = tx.addKey(wanted)
		return key, err
	})
	return key, secret, err
}

// followingKeyLife is how long a key that follows lasts, unless it is told otherwise: an evening, and the next day.
const followingKeyLife = 24 * time.Hour

// addKey stores a key that has been checked. The household must be locked.
func (tx *txn) addKey(wanted Key) (Key, string, error) {
	expiry, err := tx.expiryOf(wanted)
	if err != nil {
		return Key{}, "", err
	}
	stopsAt, err := tx.firstRematchOfAnotherDay(wanted)
	if err != nil {
		return Key{}, "", err
	}
	if err := tx.own().Delete(&keyRow{}, "expires_at <= ?", tx.now).Error; err != nil {
		return Key{}, "", err
	}
	if err := tx.makeRoom(tx.caps.keys.forRole(wanted.Role)); err != nil {
		return Key{}, "", err
	}
	secret := secretPrefix + rand.Text()
	row := keyRow{
		ID: domain.NewID("k"), HouseholdID: tx.household, Hash: hashSecret(secret),
		Role: wanted.Role, GameID: wanted.GameID, Follows: wanted.Follows, StopsAt: stopsAt, Label: wanted.Label,
		CreatedAt: tx.now, CreatedBy: wanted.CreatedBy, ExpiresAt: nullIfZero(expiry),
	}
	err = tx.Create(&row).Error
	return row.key(), secret, err
}

// checkKey also trims the label.
func (tx *txn) checkKey(wanted *Key) (err error) {
	if !slices.Contains(roles, wanted.Role) {
		return domain.InField("/role", domain.Invalid(say("key.role", wanted.Role)))
	}
	if wanted.Label, err = domain.CleanLabel(wanted.Label); err != nil {
		return domain.InField("/label", err)
	}
	switch {
	case wanted.Role == Owner && wanted.GameID != "":
		return domain.InField("/game", domain.Invalid(say("key.tied_owner")))
	case wanted.Role == Owner && !wanted.ExpiresAt.IsZero():
		return domain.InField("/expires_at", domain.Invalid(say("key.expiring_owner")))
	case wanted.expiredAt(tx.now):
		return domain.InField("/expires_at", domain.Invalid(say("key.expired", tx.now.Format(time.RFC3339))))
	case wanted.GameID != "":
		_, err := tx.liveGame(wanted.GameID, forReading)
		return domain.InField("/game", err)
	case wanted.Follows:
		return domain.InField("/follows", domain.Invalid(say("key.follows_nothing")))
	default:
		return nil
	}
}

func (tx *txn) expiryOf(wanted Key) (time.Time, error) {
	expiry := storedTime(wanted.ExpiresAt)
	if expiry.IsZero() && wanted.Follows {
		expiry = tx.now.Add(followingKeyLife)
	}
	if wanted.CreatedBy == "" {
		return expiry, nil
	}
	var maker keyRow
	if err := tx.liveKeys().Take(&maker, "id = ?", wanted.CreatedBy).Error; err != nil {
		return expiry, orRefusal(err, domain.Refuse(domain.Unauthorized, say("key.wrong")))
	}
	if limit := maker.key().ExpiresAt; !limit.IsZero() && (expiry.IsZero() || limit.Before(expiry)) {
		return limit, nil
	}
	return expiry, nil
}

// liveKeys leaves out those that have expired. They are erased when the household next makes a key.
func (tx *txn) liveKeys() *gorm.DB {
	return tx.own().Where("expires_at IS NULL OR expires_at > ?", tx.now)
}

// Keys lists the household's keys, oldest first.
func (s Scope) Keys(ctx context.Context) ([]Key, error) {
	return read(ctx, s, func(tx *txn) (keys []Key, err error) {
		var household householdRow
		var rows []keyRow
		err = cmp.Or(tx.Take(&household, "id = ?", tx.household).Error, tx.liveKeys().Order("seq").Find(&rows).Error)
		if err != nil {
			return nil, orRefusal(err, householdGone())
		}
		today, err := s.store.dayOf(tx.now, household.TimeZone)
		for _, row := range rows {
			if s.store.keyUses.Contains(keyUse{row.ID, today}) { // which may not be written yet
				row.LastUsedOn = today
			}
			keys = append(keys, row.key())
		}
		return keys, err
	})
}

// LabelKey changes a key's label. An empty one clears it, and nil leaves it as it is.
func (s Scope) LabelKey(id string, label *string) (Key, error) {
	return write(s, func(tx *txn) (Key, error) {
		row, err := tx.keyInPath(id)
		if err != nil {
			return Key{}, err
		}
		if row.Label, err = domain.CleanLabel(*cmp.Or(label, &row.Label)); err != nil {
			return Key{}, domain.InField("/label", err)
		}
		return row.key(), tx.Select("label").Updates(&row).Error
	})
}

func (tx *txn) keyInPath(id string) (row keyRow, err error) {
	missing := notFound(say("key.not_found", id))
	if !domain.IsID(id) {
		return row, missing
	}
	err = tx.liveKeys().Take(&row, "id = ?", id).Error
	return row, orRefusal(err, missing)
}
