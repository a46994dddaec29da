package models

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/engine"
	"dicepad/models/internal/importing"
	"dicepad/scoring/problem"
)

type importRow struct {
	ID          string
	HouseholdID string
	Digest      []byte
	Finished    bool
	CreatedAt   time.Time
	Name        string
	Number      int
	Header      string
	Choices     string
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
	busy := problem.Conflict.New("import.running")
	if _, running := s.store.importing.LoadOrStore(s.household, true); running {
		return nil, busy
	}
	release, err := s.store.db.TryLock(ctx, s.household)
	if err != nil {
		s.store.importing.Delete(s.household)
		if errors.Is(err, engine.ErrLocked) {
			return nil, busy
		}
		return nil, s.store.withAdvice(err)
	}
	return func() {
		release()
		s.store.importing.Delete(s.household)
	}, nil
}

// takeImportsOver returns a scope whose locked writes go ahead, and stops those of any other import. One may still
// be running on a server that has lost the connection which held its lock, and would store what this one is about to.
func (s Scope) takeImportsOver() (Scope, error) {
	s.importer = rand.Text()
	return s, s.commit(func(tx *txn) error {
		return tx.Model(&householdRow{ID: s.household}).Update("importer", s.importer).Error
	})
}

// ImportOptions say how to import a file.
type ImportOptions struct {
	DryRun      bool
	SkipInvalid bool
	// Name is for the list of imports, and may be empty.
	Name string
}

// ImportResult tells what an import did, or in a dry run would do.
type ImportResult struct {
	ID string
	importing.Outcome
}

// Import checks a whole file, and then stores its new games in short batches. The caller holds LockImports.
func (s Scope) Import(ctx context.Context, upload domain.Upload, options ImportOptions) (_ ImportResult, err error) {
	if !options.DryRun {
		if s, err = s.takeImportsOver(); err != nil {
			return ImportResult{}, err
		}
	}
	reading := importing.Read(upload, upload.Choices)
	if reading.Err != nil && problem.CodeOf(reading.Err) != problem.InvalidImport { // no earlier choice can help
		return ImportResult{}, reading.Err
	}
	has, err := s.holdings(ctx, reading.IsExport)
	if err != nil {
		return ImportResult{}, err
	}
	reading = importing.Recall(upload, reading, has)
	plan, err := s.planImport(ctx, reading, has, options.SkipInvalid)
	if refusal, isRefusal := errors.AsType[*problem.Error](err); isRefusal {
		refusal.Columns = reading.Columns
	}
	if err != nil {
		return ImportResult{}, err
	}
	if options.DryRun {
		return ImportResult{Outcome: plan.Summary()}, nil
	}
	row := importRow{
		Digest: upload.Digest, Name: options.Name, Header: reading.Header, Choices: reading.Choices.Encode(),
	}
	if s.importID, err = write(s.locked(), row.begin); err != nil {
		return ImportResult{}, err
	}
	// The streams are told once, even of an import that stops halfway. If that fails, so do their own reads.
	defer s.commit(func(tx *txn) error { //nolint:errcheck
		tx.announceAll()
		return nil
	})
	if err := s.carryOut(ctx, plan); err != nil {
		return ImportResult{}, err
	}
	return ImportResult{s.importID, plan.Summary()}, nil
}

func (s Scope) planImport(
	ctx context.Context, reading importing.Reading, has importing.Holdings, skipInvalid bool,
) (*importing.Plan, error) {
	if reading.Err != nil {
		return nil, reading.Err
	}
	household, err := s.readHousehold(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := importing.Make(ctx, reading, has)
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

// begin continues an import of the same file that was interrupted, or else makes a new one.
func (row importRow) begin(tx *txn) (string, error) {
	if begun, found := take[importRow](tx, tx.own().Where("digest = ? AND NOT finished", row.Digest)); found {
		return begun.ID, tx.Model(&begun).Updates(row).Error // which skips what is empty
	}
	row.ID, row.HouseholdID, row.CreatedAt = domain.NewID("i"), tx.household, tx.now
	row.Number = tx.next("imports", "COALESCE(MAX(number), 0) + 1")
	return row.ID, tx.Create(&row).Error
}

// PastImport is an import that was made, and can be taken back.
type PastImport struct {
	ID        string
	Number    int // higher for a later import
	Name      string
	CreatedAt time.Time
	Games     int // those that it brought, deleted ones too
	Changed   int // those of them that were changed here since
}

// Imports lists the household's imports, newest first.
func (s Scope) Imports(ctx context.Context) ([]PastImport, error) {
	const brought = "SELECT COUNT(*) FROM games WHERE household_id = imports.household_id AND import_id = imports.id"
	imports, err := list[PastImport](ctx, s, func(tx *txn) *gorm.DB {
		counted := "*, (" + brought + ") AS games, (" + brought + " AND changed_at IS NOT NULL) AS changed"
		return tx.own().Table("imports").Select(counted).Order("number DESC")
	})
	for i := range imports {
		imports[i].CreatedAt = imports[i].CreatedAt.UTC()
	}
	return imports, err
}
