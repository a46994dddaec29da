package models

import (
	"cmp"
	"context"
	"errors"
	"time"

	"dicepad/models/domain"
	"dicepad/models/internal/engine"
	"dicepad/models/internal/importplan"

	"gorm.io/gorm"
)

type importRow struct {
	ID          string
	HouseholdID string
	Digest      []byte
	Finished    bool
	CreatedAt   time.Time
}

func (importRow) TableName() string { return "imports" }

type fingerprintRow struct {
	HouseholdID string
	Fingerprint string
	GameSeq     int64
}

func (fingerprintRow) TableName() string { return "fingerprints" }

// LockImports lets one import run at a time in a household, across all servers.
// The lock ends with its process, so a crash does not block the next attempt.
func (s Scope) LockImports(ctx context.Context) (unlock func(), err error) {
	busy := conflict(say("import.running"))
	if _, running := s.store.importing.LoadOrStore(s.household, true); running {
		return nil, busy
	}
	release, err := s.store.db.TryLock(ctx, s.household)
	if err != nil {
		s.store.importing.Delete(s.household)
		if errors.Is(err, engine.ErrLocked) {
			return nil, busy
		}
		return nil, classify(err)
	}
	return func() {
		release()
		s.store.importing.Delete(s.household)
	}, nil
}

// ImportOptions say how to import a file.
type ImportOptions struct {
	DryRun      bool
	SkipInvalid bool
	// Digest identifies the file, so that sending it again after an interruption continues the same import.
	Digest []byte
}

// ImportResult tells what an import did, or in a dry run would do.
type ImportResult struct {
	ID                            string
	Imported, Duplicates, Skipped int
	NewPlayers                    []string
	Warnings                      []Fault
}

// Import checks a whole file, and then stores its new games in short batches. The caller holds LockImports.
func (s Scope) Import(ctx context.Context, file File, options ImportOptions) (ImportResult, error) {
	plan, err := s.planImport(ctx, file, options.SkipInvalid)
	if err != nil {
		return ImportResult{}, err
	}
	result := ImportResult{
		Imported: plan.Imported, Duplicates: plan.Duplicates, Skipped: plan.Skipped,
		NewPlayers: plan.NewPlayers, Warnings: plan.Warnings.Warnings(),
	}
	if options.DryRun {
		return result, nil
	}
	result.ID, err = write(s, func(tx *txn) (string, error) { return tx.beginImport(options.Digest) })
	if err != nil {
		return ImportResult{}, err
	}
	// The streams are told once, even of an import that stops halfway. If that fails, so do their own reads.
	defer s.commit(func(tx *txn) error { //nolint:errcheck
		tx.announceAll()
		return nil
	})
	if err := s.carryOut(ctx, result.ID, plan); err != nil {
		return ImportResult{}, err
	}
	return result, nil
}

func (s Scope) planImport(ctx context.Context, file File, skipInvalid bool) (*importplan.Plan, error) {
	var household householdRow
	has, err := readHistory(ctx, s, func(tx *txn) (has importplan.Holdings, err error) {
		err = cmp.Or(
			orRefusal(tx.Take(&household, "id = ?", tx.household).Error, householdGone()),
			tx.own().Model(&playerRow{}).Find(&has.Players).Error,
			tx.own().Model(&gameRow{}).Pluck("id", &has.GameIDs).Error,
			tx.own().Model(&fingerprintRow{}).Pluck("fingerprint", &has.Fingerprints).Error,
			tx.own().Model(&gameRow{}).Where("client_id <> ''").Pluck("client_id", &has.ClientIDs).Error,
		)
		if err == nil {
			has.Rules, err = tx.houseRuleSets()
		}
		return has, err
	})
	if err != nil {
		return nil, err
	}
	plan, err := importplan.Make(ctx, file, has)
	if err != nil {
		return nil, err
	}
	if plan.Skipped > 0 && !skipInvalid {
		return nil, plan.Faults.Refusal()
	}
	caps := household.caps()
	return plan, cmp.Or(
		caps.players.check(plan.Names()),
		caps.games.check(len(has.GameIDs)+plan.Imported),
		rulesQuota.check(len(has.Rules)+len(plan.NewRules)),
	)
}

func (tx *txn) beginImport(digest []byte) (string, error) {
	if _, err := tx.lockHousehold(); err != nil {
		return "", err
	}
	var row importRow
	err := tx.own().Take(&row, "digest = ? AND NOT finished", digest).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		row = importRow{ID: domain.NewID("i"), HouseholdID: tx.household, Digest: digest, CreatedAt: tx.now}
		err = tx.Create(&row).Error
	}
	return row.ID, err
}
