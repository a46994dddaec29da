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
	Name        string
	Number      int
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
		return nil, s.store.classify(err)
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
	// Name is for the list of imports, and may be empty.
	Name string
}

// ImportResult tells what an import did, or in a dry run would do.
type ImportResult struct {
	ID                            string
	Imported, Duplicates, Skipped int
	NewPlayers                    []string
	Warnings                      []Fault
	// Preview is the first games that are not refused.
	Preview []domain.Preview
}

// Import checks a whole file, and then stores its new games in short batches. The caller holds LockImports.
func (s Scope) Import(ctx context.Context, file File, options ImportOptions) (ImportResult, error) {
	plan, err := s.planImport(ctx, file, options.SkipInvalid)
	if err != nil {
		return ImportResult{}, err
	}
	result := ImportResult{
		Imported: plan.Imported, Duplicates: plan.Duplicates, Skipped: plan.Skipped,
		NewPlayers: plan.NewPlayers, Warnings: plan.Warnings.Warnings(), Preview: plan.Preview(),
	}
	if options.DryRun {
		return result, nil
	}
	result.ID, err = write(s, func(tx *txn) (string, error) { return tx.beginImport(options) })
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
	result.Preview = plan.Preview() // the new rule sets have their ids now
	return result, nil
}

func (s Scope) planImport(ctx context.Context, file File, skipInvalid bool) (*importplan.Plan, error) {
	household, err := read(ctx, s, func(tx *txn) (row householdRow, err error) {
		err = tx.Take(&row, "id = ?", tx.household).Error
		return row, orRefusal(err, householdGone())
	})
	if err != nil {
		return nil, err
	}
	has, err := s.holdings(ctx)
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
		caps.games.check(len(has.Games)+plan.Imported),
		rulesQuota.check(len(has.Rules)+len(plan.NewRules)),
	)
}

// beginImport continues an import of the same file that was interrupted, or else makes a new one.
func (tx *txn) beginImport(options ImportOptions) (string, error) {
	if _, err := tx.lockHousehold(); err != nil {
		return "", err
	}
	var row importRow
	err := tx.own().Take(&row, "digest = ? AND NOT finished", options.Digest).Error
	if err == nil {
		return row.ID, tx.Model(&row).Update("name", cmp.Or(options.Name, row.Name)).Error
	} else if !errors.Is(err, gorm.ErrRecordNotFound) {
		return "", err
	}
	row = importRow{
		ID:          domain.NewID("i"),
		HouseholdID: tx.household,
		Digest:      options.Digest,
		CreatedAt:   tx.now,
		Name:        options.Name,
	}
	if err := tx.own().Model(&importRow{}).Select("COALESCE(MAX(number), 0) + 1").Scan(&row.Number).Error; err != nil {
		return "", err
	}
	return row.ID, tx.Create(&row).Error
}

// PastImport is an import that was made, and can be taken back.
type PastImport struct {
	ID        string
	Number    int // higher for a later import
	Name      string
	CreatedAt time.Time
	Games     int // those that it brought, deleted ones too
}

// Imports lists the household's imports, newest first.
func (s Scope) Imports(ctx context.Context) ([]PastImport, error) {
	return read(ctx, s, func(tx *txn) ([]PastImport, error) {
		var rows []importRow
		if err := tx.own().Order("number DESC").Find(&rows).Error; err != nil {
			return nil, err
		}
		games, err := countBy(tx.own().Model(&gameRow{}), "import_id")
		imports := make([]PastImport, len(rows))
		for i, row := range rows {
			imports[i] = PastImport{row.ID, row.Number, row.Name, row.CreatedAt.UTC(), games[row.ID]}
		}
		return imports, err
	})
}
