package models

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/importing"
	"dicepad/scoring"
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

// LockImports lets one import run at a time in a household, across all servers.
// The lock ends with its process, so a crash does not block the next attempt.
func (s Scope) LockImports(ctx context.Context) (unlock func(), err error) {
	busy := problem.Conflict.New("import.running")
	if _, running := s.store.importing.LoadOrStore(s.household, true); running {
		return nil, busy
	}
	release, err := s.store.db.TryLock(ctx, s.household)
	if release == nil {
		s.store.importing.Delete(s.household)
		return nil, cmp.Or[error](err, busy)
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
	row := importRow{Digest: upload.Digest, Name: options.Name, Header: reading.Header}
	if err == nil && !options.DryRun {
		row.Choices = reading.Choices.Encode()
		row.ID, err = s.carryOut(ctx, row, plan)
	}
	if err != nil {
		return ImportResult{}, err
	}
	return ImportResult{row.ID, plan.Summary()}, nil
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

// holdingsPerPage keeps each read to some milliseconds.
const holdingsPerPage = 500

// holdings reads what an import must know of the household, a page at a time. The pages need no common
// snapshot: no other import runs meanwhile, and the batches check again whatever else could have changed.
func (s Scope) holdings(ctx context.Context, withCards bool) (has importing.Holdings, err error) {
	has.Players, err = s.playerRows(ctx)
	for games := (walk{}); !games.done && err == nil; {
		has.Games, err = read(ctx, s, func(tx *txn) ([]importing.Game, error) {
			return append(has.Games, tx.nextHeld(&games, withCards)...), nil
		})
	}
	if err != nil {
		return has, err
	}
	return read(ctx, s, func(tx *txn) (importing.Holdings, error) {
		has.Imports = find[importing.PastImport](tx, tx.own().Table("imports").Order("number DESC"))
		has.Rules = tx.houseRuleSets()
		return has, nil
	})
}

// nextHeld works the games out only if it is asked for their cards, since that is the costly part.
func (tx *txn) nextHeld(games *walk, withCards bool) (page []importing.Game) {
	columns, limit := "seq, id, client_id, import_id, rules, played_on, status", holdingsPerPage
	if withCards {
		columns, limit = columnsOfAGame, rowsPerBatch
	}
	rows := games.next(tx, columns, limit)
	prints := tx.fingerprintsOf(rows...)
	for _, row := range rows {
		game := importing.Game{
			Fingerprints: append(prints[row.Seq], row.ID),
			ImportID:     row.ImportID,
			ClientID:     row.ClientID,
			Rules:        row.Rules,
			PlayedOn:     row.PlayedOn,
			Finished:     row.Status == scoring.Finished,
		}
		for _, seat := range row.seats {
			held := importing.Seat{Player: cmp.Or(seat.HeirID, seat.PlayerID), Total: seat.Total, Left: seat.HasLeft}
			game.Seats, game.HasTurns = append(game.Seats, held), seat.Entry == scoring.FromDice
		}
		if withCards {
			if stored, err := tx.gameOf(row); err == nil { // a damaged one differs from any
				game.Results = importing.ResultsOf(stored.Table, func(seat scoring.Seat) string { return seat.Player })
			}
		}
		page = append(page, game)
	}
	return page
}

type fingerprintRow struct {
	HouseholdID string
	Fingerprint string
	GameSeq     int64
}

func (tx *txn) fingerprintsOf(games ...gameRow) map[int64][]string {
	prints := map[int64][]string{}
	for _, row := range find[fingerprintRow](tx, tx.Where("game_seq IN ?", seqsOf(games)).Order("fingerprint")) {
		prints[row.GameSeq] = append(prints[row.GameSeq], row.Fingerprint)
	}
	return prints
}
