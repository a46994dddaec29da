package models

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"dicepad/models/domain"

	"gorm.io/gorm"
)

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

// Key describes a key, without its secret.
type Key struct {
	Seq    int // rises with each key made
	ID     string
	Role   Role
	GameID string // the one game that it reaches; "" for all
	Label  string
}

type keyRow struct {
	Seq         int `gorm:"primaryKey"`
	ID          string
	HouseholdID string
	Hash        []byte
	Role        Role
	GameID      string
	Label       string
	CreatedAt   time.Time
}

func (keyRow) TableName() string { return "access_keys" }

func (row keyRow) key() Key { return Key{row.Seq, row.ID, row.Role, row.GameID, row.Label} }

// hashSecret needs no salt or stretching: a secret is 130 random bits.
func hashSecret(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// Authenticate finds the key with a secret, and the scope of its household.
func (s *Store) Authenticate(ctx context.Context, secret string) (Scope, Key, error) {
	var row keyRow
	// The lookup is too short to be worth cancelling, which would cost it a goroutine.
	err := s.query(context.WithoutCancel(ctx), func(db *gorm.DB) (err error) {
		row, err = keyByHash(db, hashSecret(secret))
		return err
	})
	if err != nil {
		return Scope{}, Key{}, orRefusal(err, domain.Refuse(domain.Unauthorized, say("key.wrong")))
	}
	return Scope{store: s, household: row.HouseholdID}, row.key(), nil
}

// CreateKey makes a key with the role, game and label given. Its secret is returned this once.
func (s Scope) CreateKey(wanted Key) (key Key, secret string, err error) {
	key, err = write(s, func(tx *txn) (Key, error) {
		if _, err := tx.lockHousehold(); err != nil {
			return Key{}, err
		}
		key, secret, err = tx.addKey(wanted)
		return key, err
	})
	return key, secret, err
}

func (tx *txn) addKey(wanted Key) (Key, string, error) {
	if !slices.Contains(roles, wanted.Role) {
		return Key{}, "", domain.InField("/role", domain.Invalid(say("key.role", wanted.Role)))
	}
	label, err := domain.CleanLabel(wanted.Label)
	if err != nil {
		return Key{}, "", domain.InField("/label", err)
	}
	if wanted.GameID != "" {
		if wanted.Role == Owner {
			return Key{}, "", domain.InField("/game", domain.Invalid(say("key.tied_owner")))
		}
		if _, err := tx.liveGame(wanted.GameID, forReading); err != nil {
			return Key{}, "", domain.InField("/game", err)
		}
	}
	limit := tx.caps.keys
	if wanted.Role == Owner && limit.most > 0 {
		limit.most += spareOwnerKeys
	}
	if err := tx.makeRoom(limit); err != nil {
		return Key{}, "", err
	}
	secret := secretPrefix + rand.Text()
	row := keyRow{
		ID: domain.NewID("k"), HouseholdID: tx.household, Hash: hashSecret(secret),
		Role: wanted.Role, GameID: wanted.GameID, Label: label, CreatedAt: tx.now,
	}
	err = tx.Create(&row).Error
	return row.key(), secret, err
}

// Keys lists the household's keys, oldest first.
func (s Scope) Keys(ctx context.Context) ([]Key, error) {
	return read(ctx, s, func(tx *txn) (keys []Key, err error) {
		err = tx.own().Model(&keyRow{}).Order("seq").Find(&keys).Error
		return keys, err
	})
}

// RevokeKey makes a key useless at once.
func (s Scope) RevokeKey(id string) error {
	missing := notFound(say("key.not_found", id))
	if !domain.IsID(id) {
		return missing
	}
	return s.commit(func(tx *txn) error {
		household, err := tx.lockHousehold()
		if err != nil {
			return err
		}
		var row keyRow
		if err := tx.own().Take(&row, "id = ?", id).Error; err != nil {
			return orRefusal(err, missing)
		}
		if err := tx.Delete(&row).Error; err != nil {
			return err
		}
		tx.announce(nil)
		if household.Home { // whose operator can always run "dicepad key"
			return nil
		}
		return orRefusal(tx.own().Take(&keyRow{}, "role = ?", Owner).Error,
			conflict(say("key.last_owner")))
	})
}

// NewHomeKey makes an owner key of the home household, from outside a server. It
// creates a database that is missing, but migrates none: a server may be using it.
func NewHomeKey(ctx context.Context, location string) (secret string, created bool, err error) {
	store, err := open(ctx, location, time.Now, visitingSchema)
	if err != nil {
		return "", false, err
	}
	_, secret, err = store.Home().CreateKey(Key{Role: Owner, Label: "dicepad key"})
	return secret, store.Created, errors.Join(err, store.Close())
}
