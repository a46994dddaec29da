package models

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// Key describes a key, without its secret.
type Key struct {
	Seq    int `gorm:"primaryKey"` // rises with each key made
	ID     string
	Role   Role
	GameID string // the game that it is tied to; "" for none
	// Follows lets a tied key also reach the rematches that come after its game.
	Follows bool
	// StopsAt is the id of the first rematch that a following key does not reach, if there is one.
	StopsAt    string
	Label      string
	CreatedAt  time.Time
	CreatedBy  string     // the id of the key that made it, if one did
	LastUsedOn domain.Day // none if it was never used
	ExpiresAt  time.Time  `gorm:"default:null"` // zero if it never does

	HouseholdID string
	TimeZone    string `gorm:"->"` // its household's, once it has been authenticated
}

// isBelowOwner is false of the zero Key, which stands for the operator.
func (k Key) isBelowOwner() bool { return k.ID != "" && k.Role != Owner }

func (k Key) expiredAt(now time.Time) bool { return !k.ExpiresAt.IsZero() && !now.Before(k.ExpiresAt) }

type keyRow struct {
	Key
	Hash []byte
}

func (keyRow) TableName() string { return "access_keys" }

func (row keyRow) key() Key {
	row.CreatedAt, row.ExpiresAt = row.CreatedAt.UTC(), row.ExpiresAt.UTC()
	return row.Key
}

// CreateKey makes a key as it is wanted, and returns its secret this once.
// If it is CreatedBy a key that expires, it expires no later.
func (s Scope) CreateKey(wanted Key) (key Key, secret string, err error) {
	key, err = write(s.locked(), func(tx *txn) (Key, error) {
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
func (tx *txn) addKey(key Key) (_ Key, secret string, err error) {
	if key.ExpiresAt, err = tx.expiryOf(key); err != nil {
		return Key{}, "", err
	}
	tx.run(tx.own().Delete(&keyRow{}, "expires_at <= ?", tx.now))
	if err := tx.makeRoom(tx.lockedRow.caps().keys.forRole(key.Role)); err != nil {
		return Key{}, "", err
	}
	key.ID, key.HouseholdID, key.CreatedAt = domain.NewID("k"), tx.household, tx.now
	key.StopsAt, secret = tx.firstRematchOfAnotherDay(key), secretPrefix+rand.Text()
	row := keyRow{key, hashSecret(secret)}
	tx.run(tx.Create(&row))
	return row.key(), secret, nil
}

// checkKey also trims the label.
func (tx *txn) checkKey(wanted *Key) (err error) {
	if !slices.Contains(roles, wanted.Role) {
		return problem.Invalid.New("key.role", wanted.Role).At("/role")
	}
	if wanted.Label, err = domain.CleanLabel(wanted.Label); err != nil {
		return problem.At("/label", err)
	}
	switch {
	case wanted.Role == Owner && wanted.GameID != "":
		return problem.Invalid.New("key.tied_owner").At("/game")
	case wanted.Role == Owner && !wanted.ExpiresAt.IsZero():
		return problem.Invalid.New("key.expiring_owner").At("/expires_at")
	case wanted.expiredAt(tx.now):
		return problem.Invalid.New("key.expired", tx.now.Format(time.RFC3339)).At("/expires_at")
	case wanted.GameID != "":
		_, err := tx.liveGame(wanted.GameID)
		return problem.At("/game", err)
	case wanted.Follows:
		return problem.Invalid.New("key.follows_nothing").At("/follows")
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
	maker, found := take[keyRow](tx, tx.liveKeys().Where("id = ?", wanted.CreatedBy))
	if !found {
		return expiry, problem.Unauthorized.New("key.wrong")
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
		household, gone := tx.householdRow(tx.DB)
		today, err := s.store.dayOf(tx.now, household.TimeZone)
		for _, row := range find[keyRow](tx, tx.liveKeys().Order("seq")) {
			if s.store.keyUses.Contains(keyUse{row.ID, today}) { // which may not be written yet
				row.LastUsedOn = today
			}
			keys = append(keys, row.key())
		}
		return keys, cmp.Or(gone, err)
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
			return Key{}, problem.At("/label", err)
		}
		return row.key(), tx.Select("label").Updates(&row).Error
	})
}

func (tx *txn) keyInPath(id string) (row keyRow, _ error) {
	if !domain.IsID(id) || !tx.run(tx.liveKeys().Find(&row, "id = ?", id)) {
		return row, problem.NotFound.New("key.not_found", id)
	}
	return row, nil
}

// Role is what a key may do.
type Role string

// Each role may do all that the one before it may.
const (
	Watch Role = "watch"
	Play  Role = "play"
	Owner Role = "owner"
)

var roles = []Role{Watch, Play, Owner}

// Covers reports whether the role may do all that another may.
func (r Role) Covers(other Role) bool {
	return slices.Contains(roles, other) && slices.Index(roles, r) >= slices.Index(roles, other)
}

// Revocation says which key is to go, and what becomes of the keys that it made.
type Revocation struct {
	Key string
	// By is the id of the caller's key. That key is spared, and so are those that it made.
	By string
	// KeepMade spares all the keys that Key made.
	KeepMade bool
}

// RevokeKey makes a key useless at once, and with it the keys that it made, and theirs.
// A key that revokes itself takes no other with it.
func (s Scope) RevokeKey(r Revocation) error {
	return s.locked().commit(func(tx *txn) error {
		revoked, err := tx.keyInPath(r.Key)
		if err != nil {
			return err
		}
		gone := []string{r.Key}
		if !r.KeepMade && r.Key != r.By {
			others := find[keyRow](tx, tx.own().Select("id", "created_by").Where("id <> ?", r.By))
			made := descendants(r.Key, others, func(k keyRow) (id, maker string) { return k.ID, k.CreatedBy })
			gone = append(gone, made...)
		}
		tx.run(tx.own().Delete(&keyRow{}, "id IN ?", gone))
		tx.run(tx.own().Model(&keyRow{}).Where("created_by IN ?", gone).Update("created_by", revoked.CreatedBy))
		tx.announceKeys()
		// The home household's operator is at hand, to run "dicepad key".
		if !tx.lockedRow.Home && !tx.exists(tx.own().Model(&keyRow{}).Where("role = ?", Owner)) {
			return problem.Conflict.New("key.last_owner")
		}
		return nil
	})
}
