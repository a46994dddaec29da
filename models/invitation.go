package models

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"math/big"
	"strings"
	"time"
	"unicode"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/scoring/problem"
)

// InvitationLife is how long a code can be redeemed.
const InvitationLife = 15 * time.Minute

// Invitation is a short code that becomes a key once.
type Invitation struct {
	Code      string
	ExpiresAt time.Time
}

type invitationRow struct {
	Hash         []byte `gorm:"primaryKey"`
	HouseholdID  string
	ExpiresAt    time.Time
	Role         Role
	GameID       string
	Follows      bool
	Label        string
	CreatedBy    sql.NullString
	KeyExpiresAt sql.NullTime
}

// liveInvitations also leaves out those of a clock that was far ahead, which would last for years.
func (tx *txn) liveInvitations() clause.Expr {
	return gorm.Expr("(expires_at > ? AND expires_at < ?)", tx.now, tx.now.Add(2*InvitationLife))
}

// Invite makes a code for a key that CreateKey would make.
func (s Scope) Invite(wanted Key) (Invitation, error) {
	return write(s.locked(), func(tx *txn) (Invitation, error) {
		if err := tx.checkKey(&wanted); err != nil {
			return Invitation{}, err
		}
		keyExpiry, err := tx.expiryOf(wanted)
		if err != nil {
			return Invitation{}, err
		}
		tx.run(tx.own().Not(tx.liveInvitations()).Delete(&invitationRow{}))
		if err := tx.makeRoom(invitationsQuota.forRole(wanted.Role)); err != nil {
			return Invitation{}, err
		}
		invitation := Invitation{Code: newCode(), ExpiresAt: tx.now.Add(InvitationLife)}
		if !keyExpiry.IsZero() && keyExpiry.Before(invitation.ExpiresAt) {
			invitation.ExpiresAt = keyExpiry
		}
		return invitation, tx.Create(&invitationRow{
			Hash: hashCode(invitation.Code), HouseholdID: tx.household, ExpiresAt: invitation.ExpiresAt,
			Role: wanted.Role, GameID: wanted.GameID, Follows: wanted.Follows, Label: wanted.Label,
			CreatedBy:    sql.NullString{String: wanted.CreatedBy, Valid: wanted.CreatedBy != ""},
			KeyExpiresAt: nullIfZero(wanted.ExpiresAt),
		}).Error
	})
}

// Redeem uses a code up, and returns its key with the secret.
func (s *Store) Redeem(ctx context.Context, code string) (key Key, secret string, err error) {
	wrong := problem.Unauthorized.New("invitation.wrong")
	var row invitationRow
	err = s.query(ctx, func(db *gorm.DB) error { return db.Find(&row, "hash = ?", hashCode(code)).Error })
	if err != nil || row.Hash == nil {
		return Key{}, "", cmp.Or[error](err, wrong)
	}
	err = Scope{store: s, household: row.HouseholdID}.locked().commit(func(tx *txn) error {
		if !tx.run(tx.Where(tx.liveInvitations()).Delete(&invitationRow{}, "hash = ?", row.Hash)) {
			return wrong
		}
		key, secret, err = tx.addKey(Key{
			Role: row.Role, GameID: row.GameID, Follows: row.Follows, Label: row.Label,
			CreatedBy: row.CreatedBy.String, ExpiresAt: row.KeyExpiresAt.Time,
		})
		return err
	})
	return key, secret, err
}

// No two of codeAlphabet look alike, on a television or in handwriting. Ten of them are 46 bits.
const (
	codeAlphabet = "23456789ACDEFHJKMNPRTVWXY"
	codeLength   = 10
)

// lookalikes turns a letter that no code has into the one that it was read for.
var lookalikes = strings.NewReplacer("B", "8", "G", "6", "S", "5", "U", "V", "Z", "2")

func newCode() string {
	code := make([]byte, codeLength)
	for i := range code {
		pick, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeAlphabet)))) // it never fails
		code[i] = codeAlphabet[pick.Int64()]
	}
	return string(code)
}

// hashCode is the same however a code is typed.
func hashCode(typed string) []byte {
	groups := strings.FieldsFunc(typed, func(r rune) bool { return unicode.In(r, unicode.White_Space, unicode.Dash) })
	return hashSecret(lookalikes.Replace(strings.ToUpper(strings.Join(groups, ""))))
}
