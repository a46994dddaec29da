package models

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/engine"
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

// takeImportsOver returns a scope for an import's batches, and stops those of any other. One may still be running
// on a server that has lost the connection which held its lock, and would store what this one is about to.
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
	// Digest identifies the file, so that sending it again after an interruption continues the same import.
	Digest []byte
	// Name is for the list of imports, and may be empty.
	Name string
}

// ImportResult tells what an import did, or in a dry run would do.
type ImportResult struct {
	ID                            string
	Imported, Duplicates, Skipped int
	// Differing counts the duplicates that have other results in the file.
	Differing  int
	NewPlayers []string
	Warnings   []problem.Fault
	// Preview is the first games that are not refused.
	Preview []domain.Record
}

// Import checks a whole file, and then stores its new games in short batches. The caller holds LockImports.
func (s Scope) Import(ctx context.Context, file domain.File, options ImportOptions) (_ ImportResult, err error) {
	if !options.DryRun {
		if s, err = s.takeImportsOver(); err != nil {
			return ImportResult{}, err
		}
	}
	plan, err := s.planImport(ctx, file, options.SkipInvalid)
	if err != nil {
		return ImportResult{}, err
	}
	result := ImportResult{
		Imported: plan.Imported, Duplicates: plan.Duplicates, Skipped: plan.Skipped, Differing: plan.Differing,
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

func (s Scope) planImport(ctx context.Context, file domain.File, skipInvalid bool) (*importing.Plan, error) {
	household, err := read(ctx, s, func(tx *txn) (row householdRow, err error) {
		err = tx.Take(&row, "id = ?", tx.household).Error
		return row, orRefusal(err, householdGone())
	})
	if err != nil {
		return nil, err
	}
	has, err := s.holdings(ctx, file.IsExport)
	if err != nil {
		return nil, err
	}
	plan, err := importing.Make(ctx, file, has)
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
	Changed   int // those of them that were changed here since
}

// Imports lists the household's imports, newest first.
func (s Scope) Imports(ctx context.Context) ([]PastImport, error) {
	return read(ctx, s, func(tx *txn) ([]PastImport, error) {
		var rows []importRow
		if err := tx.own().Order("number DESC").Find(&rows).Error; err != nil {
			return nil, err
		}
		games, err := countBy(tx.own().Model(&gameRow{}), "import_id")
		changed, changedErr := countBy(
			tx.own().Model(&gameRow{}).Where("import_id <> '' AND changed_at IS NOT NULL"), "import_id")
		imports := make([]PastImport, len(rows))
		for i, row := range rows {
			imports[i] = PastImport{row.ID, row.Number, row.Name, row.CreatedAt.UTC(), games[row.ID], changed[row.ID]}
		}
		return imports, cmp.Or(err, changedErr)
	})
}

// holdingsPerPage keeps each read to some milliseconds.
const holdingsPerPage = 500

// holdings reads what an import must know of the household, a page at a time. The pages need no common
// snapshot: no other import runs meanwhile, and the batches check again whatever else could have changed.
func (s Scope) holdings(ctx context.Context, withCards bool) (has importing.Holdings, err error) {
	players, err := s.playerRows(ctx)
	if err != nil {
		return has, err
	}
	for _, row := range players {
		has.Players = append(has.Players, importing.Player{
			ID:         row.ID,
			Name:       row.Name,
			NameKey:    row.NameKey,
			FormerKeys: row.formerKeys(),
			MergedInto: row.MergedInto,
			ForeignIDs: strings.Fields(row.ForeignIDs),
		})
	}
	for after := int64(0); ; {
		page, err := read(ctx, s, func(tx *txn) (holdingsPage, error) { return tx.holdingsAfter(after, withCards) })
		if err != nil {
			return has, err
		}
		if len(page.games) == 0 {
			break
		}
		has.Games, after = append(has.Games, page.games...), page.last
	}
	has.Rules, err = s.HouseRules(ctx)
	return has, err
}

type holdingsPage struct {
	games []importing.Game
	last  int64 // the seq of its last game
}

// holdingsAfter works the games out only if it is asked for their cards, since that is the costly part.
func (tx *txn) holdingsAfter(seq int64, withCards bool) (page holdingsPage, err error) {
	var rows []gameRow
	next := tx.own().Where("seq > ?", seq).Order("seq")
	if withCards {
		rows, err = findGameRows(next, rowsPerBatch)
	} else {
		err = next.Select("seq, id, client_id, rules, played_on, status").Limit(holdingsPerPage).Find(&rows).Error
	}
	if err != nil || len(rows) == 0 {
		return page, err
	}
	seats, seatsErr := tx.seatsOf(seqsOf(rows))
	prints, printsErr := tx.fingerprintsOf(seqsOf(rows))
	for _, row := range rows {
		game := importing.Game{
			Fingerprints: append(prints[row.Seq], row.ID),
			ClientID:     row.ClientID,
			Rules:        row.Rules,
			PlayedOn:     row.PlayedOn,
			Finished:     row.Status == scoring.Finished,
		}
		for _, seat := range seats[row.Seq] {
			held := importing.Seat{Player: cmp.Or(seat.HeirID, seat.PlayerID), Total: seat.Total, Left: seat.HasLeft}
			game.Seats, game.HasTurns = append(game.Seats, held), seat.Entry == scoring.FromDice
		}
		if withCards {
			if stored, err := tx.gameOf(row, seats[row.Seq]); err == nil { // a damaged one differs from any
				game.Results = importing.ResultsOf(stored.Table, func(seat scoring.Seat) string { return seat.Player })
			}
		}
		page.games, page.last = append(page.games, game), row.Seq
	}
	return page, cmp.Or(seatsErr, printsErr)
}

func (tx *txn) fingerprintsOf(games []int64) (map[int64][]string, error) {
	var rows []fingerprintRow
	err := tx.Where("game_seq IN ?", games).Order("fingerprint").Find(&rows).Error
	prints := map[int64][]string{}
	for _, row := range rows {
		prints[row.GameSeq] = append(prints[row.GameSeq], row.Fingerprint)
	}
	return prints, err
}
