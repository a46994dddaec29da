package models

import (
	"bytes"
	"context"
	"crypto/sha256"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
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

// shortHash keeps receipts small, whatever bytes a key holds. 128 bits do not collide by accident.
func shortHash(data []byte) []byte {
	sum := sha256.Sum256(data)
	return sum[:16]
}

// Receipt is the answer to a write to a game.
type Receipt struct {
	// Game is shared with the streams and with later writes, and must not be modified.
	Game *domain.Game
	// Turn is the game's LastTurnID after the write: for a write that added a turn, that turn's id.
	Turn int
	// Existed is true if the write was to start a game, and found it there already.
	Existed bool
}

// receiptFor ends a write, and stores its key with it. If the key was used before, the refusal rolls the write back,
// and Repeat then finds the first answer. Asking first would cost every write a query, and still race on PostgreSQL.
func (tx *txn) receiptFor(game *storedGame, existed bool) (*Receipt, error) {
	receipt := &Receipt{Game: &game.Game, Turn: game.LastTurnID, Existed: existed}
	if tx.attempt.Key == "" {
		return receipt, nil
	}
	isNew := tx.run(tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&receiptRow{
		HouseholdID: tx.household,
		KeyHash:     shortHash([]byte(tx.attempt.Key)),
		RequestHash: shortHash(tx.attempt.Request),
		GameID:      game.ID,
		TurnID:      receipt.Turn,
		Existed:     existed,
		CreatedAt:   tx.now,
	}))
	if !isNew {
		return nil, keyReused()
	}
	return receipt, nil
}

func keyReused() error { return problem.KeyReused.New("retry.key_reused") }

// Repeat looks for an earlier write under the attempt's key, and returns nil if there was none.
// The game is as it now stands, even if it was deleted since.
func (s Scope) Repeat(ctx context.Context) (*Receipt, error) {
	if s.attempt.Key == "" {
		return nil, nil
	}
	return read(ctx, s, func(tx *txn) (*Receipt, error) {
		row, found := take[receiptRow](tx, tx.own().Where("key_hash = ?", shortHash([]byte(s.attempt.Key))))
		switch {
		case !found:
			return nil, nil
		case !bytes.Equal(row.RequestHash, shortHash(s.attempt.Request)):
			return nil, keyReused()
		}
		game, err := tx.anyGame(row.GameID)
		if err != nil {
			return nil, err
		}
		return &Receipt{Game: &game.Game, Turn: row.TurnID, Existed: row.Existed}, nil
	})
}

func (a Attempt) checkVersion(version int) error {
	if a.Expects != nil && !a.Expects(version) {
		return problem.VersionMismatch.New("game.changed", version)
	}
	return nil
}

// forgetOldReceipts goes by seq, since no index has their age.
// A receipt dated in the future, by a clock that was ahead, is erased along with the next one that is old.
func (s *Store) forgetOldReceipts(ctx context.Context) error {
	job := longJob{ctx: ctx, scope: Scope{store: s}}
	job.repeat(func(tx *txn) bool {
		receipts, tooOld := func() *gorm.DB { return tx.Model(&receiptRow{}) }, tx.now.Add(-receiptLife)
		first := receipts().Select("seq, created_at").Where("created_at <= ?", tx.now).Order("seq").Limit(rowsPerBatch)
		lastOld := tx.Table("(?) AS oldest", first).Select("MAX(seq)").Where("created_at < ?", tooOld)
		spent := receipts().Where("seq <= (?) AND created_at NOT BETWEEN ? AND ?", lastOld, tooOld, tx.now)
		return tx.eraseBatch(&receiptRow{}, spent.Order("seq"))
	})
	return job.err
}
