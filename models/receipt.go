package models

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"time"

	"dicepad/models/domain"

	"gorm.io/gorm"
)

// Attempt holds the conditions that make a write to a game safe to repeat.
type Attempt struct {
	// Key is the client's idempotency key, if it sent one.
	Key string
	// Request tells a repeat from another request under the same key.
	Request []byte
	// Expects, if set, must accept the game's version before the write.
	Expects func(version int) bool
}

// Attempting returns a scope whose next write to a game is made on those conditions.
func (s Scope) Attempting(attempt Attempt) Scope {
	s.attempt = attempt
	return s
}

// receiptLife is how long a key is remembered. The promise is 30 days.
const receiptLife = 31 * 24 * time.Hour

type receiptRow struct {
	HouseholdID string
	KeyHash     []byte
	RequestHash []byte
	GameID      string
	TurnID      int
	Existed     bool
	CreatedAt   time.Time
}

func (receiptRow) TableName() string { return "receipts" }

// shortHash keeps receipts small, whatever bytes a key holds. 128 bits do not collide by accident.
func shortHash(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:16]
}

// useKey stores the key with the change. If it was used before, the refusal
// rolls the change back, and Repeat then finds the first answer. Asking first
// would cost every write a query, and still race on PostgreSQL.
func (tx *txn) useKey(answer *Receipt) (*Receipt, error) {
	if tx.attempt.Key == "" {
		return answer, nil
	}
	inserted, err := tx.insertReceipt(receiptRow{
		HouseholdID: tx.household,
		KeyHash:     shortHash([]byte(tx.attempt.Key)),
		RequestHash: shortHash(tx.attempt.Request),
		GameID:      answer.Game.ID,
		TurnID:      answer.Turn,
		Existed:     answer.Existed,
		CreatedAt:   tx.now,
	})
	if err == nil && !inserted {
		return nil, keyReused()
	}
	return answer, err
}

// gameOf is for the methods that return a receipt's game alone.
func gameOf(receipt *Receipt, err error) (*Game, error) {
	if err != nil {
		return nil, err
	}
	return receipt.Game, nil
}

func keyReused() error {
	return domain.Refuse(domain.KeyReused, say("retry.key_reused"))
}

// Repeat looks for an earlier write under the attempt's key, and returns nil if there was none.
// The game is as it now stands, even if it was deleted since.
func (s Scope) Repeat(ctx context.Context) (*Receipt, error) {
	if s.attempt.Key == "" {
		return nil, nil
	}
	return read(ctx, s, func(tx *txn) (*Receipt, error) {
		var row receiptRow
		switch err := tx.own().Take(&row, "key_hash = ?", shortHash([]byte(s.attempt.Key))).Error; {
		case errors.Is(err, gorm.ErrRecordNotFound):
			return nil, nil
		case err != nil:
			return nil, err
		case !bytes.Equal(row.RequestHash, shortHash(s.attempt.Request)):
			return nil, keyReused()
		}
		game, err := tx.anyGame(row.GameID, forReading)
		if err != nil {
			return nil, err
		}
		return &Receipt{Game: &game.Game, Turn: row.TurnID, Existed: row.Existed}, nil
	})
}

func (a Attempt) checkVersion(version int) error {
	if a.Expects != nil && !a.Expects(version) {
		return domain.Refuse(domain.VersionMismatch, say("game.changed", version))
	}
	return nil
}

// forgetOldReceipts goes by seq, since no index has their age. One from a clock that was ahead stands in nobody's way,
// and goes when one that was made after it does.
func (s *Store) forgetOldReceipts(ctx context.Context) error {
	return Scope{store: s}.inBatches(ctx, func(tx *txn) *gorm.DB {
		receipts, tooOld := func() *gorm.DB { return tx.Model(&receiptRow{}) }, tx.now.Add(-receiptLife)
		first := receipts().Select("seq, created_at").Where("created_at <= ?", tx.now).Order("seq").Limit(rowsPerBatch)
		lastOld := tx.Table("(?) AS oldest", first).Select("MAX(seq)").Where("created_at < ?", tooOld)
		spent := receipts().Where("seq <= (?) AND created_at NOT BETWEEN ? AND ?", lastOld, tooOld, tx.now)
		return tx.eraseBatch(&receiptRow{}, spent.Order("seq"))
	})
}
