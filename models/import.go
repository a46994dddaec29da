package models

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"dicepad/models/domain"
	"dicepad/models/internal/engine"
	"dicepad/models/internal/importplan"
	"dicepad/scoring"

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

// seatsPerBatch keeps a commit of an import to a few milliseconds.
const seatsPerBatch = 100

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
	if err == nil {
		err = s.carryOut(ctx, result.ID, plan)
	}
	if err != nil {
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

func (s Scope) carryOut(ctx context.Context, importID string, plan *importplan.Plan) error {
	for _, set := range plan.NewRules {
		err := s.commitImported(ctx, importID, func(tx *txn) error { return tx.importRules(set, plan.OwnRules) })
		if err != nil {
			return err
		}
	}
	for players := range slices.Chunk(plan.Players(), seatsPerBatch) {
		err := s.commitImported(ctx, importID, func(tx *txn) error { return tx.importPlayers(players) })
		if err != nil {
			return err
		}
	}
	if err := s.importGames(ctx, importID, plan); err != nil {
		return err
	}
	// If the client is gone by now, the import stays open, so that sending it again tells its id.
	return s.commitImported(ctx, importID, func(tx *txn) error {
		return tx.Model(&importRow{ID: importID}).Update("finished", true).Error
	})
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

// commitImported marks the games and players that a change adds as part of an import.
func (s Scope) commitImported(ctx context.Context, importID string, change func(*txn) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.commit(func(tx *txn) error {
		if _, err := tx.lockHousehold(); err != nil {
			return err
		}
		tx.importID = importID
		return change(tx)
	})
}

// importRules stores a file's rule set, and notes in own what it has become.
func (tx *txn) importRules(set domain.RuleSet, own map[string]*scoring.Rules) error {
	if base := own[set.Base]; base != nil {
		set.Base = base.ID
	}
	added, err := tx.addRules(set)
	own[set.ID] = added.Rules
	return err
}

func (tx *txn) importPlayers(players []PlayerRecord) error {
	for _, player := range players {
		heir, err := tx.findOrAddPlayer(player.Name)
		if err != nil {
			return err
		}
		for _, name := range player.MergedNames {
			if _, err = tx.findPlayer(name); errors.Is(err, gorm.ErrRecordNotFound) {
				_, err = tx.addPlayer(name, heir.ID)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s Scope) importGames(ctx context.Context, importID string, plan *importplan.Plan) error {
	var batch []*Record
	insertBatch := func(tx *txn) error { return tx.insertRecords(batch, plan.OwnRules) }
	seats := 0
	for record, err := range plan.NewGames() {
		if err != nil {
			return err
		}
		batch = append(batch, record)
		seats += len(record.Seats)
		if seats >= seatsPerBatch {
			if err := s.commitImported(ctx, importID, insertBatch); err != nil {
				return err
			}
			batch, seats = nil, 0
		}
	}
	return s.commitImported(ctx, importID, insertBatch)
}

func (tx *txn) insertRecords(records []*Record, ownRules map[string]*scoring.Rules) error {
	var prints []fingerprintRow
	ids := map[string]string{}
	for _, record := range records {
		game, err := tx.withOwnPlayers(record.Game, ids)
		if err != nil {
			return err
		}
		game.Rules = cmp.Or(ownRules[game.Rules.ID], game.Rules)
		if err := tx.insertGame(game); err != nil {
			return err
		}
		for _, fingerprint := range record.Fingerprints {
			prints = append(prints, fingerprintRow{tx.household, fingerprint, game.row.Seq})
		}
	}
	return tx.CreateInBatches(prints, rowsPerBatch).Error
}

// withOwnPlayers replaces the names by which a file's seats and turns know their players with ids.
func (tx *txn) withOwnPlayers(game Game, ids map[string]string) (*storedGame, error) {
	game.Seats, game.Turns = slices.Clone(game.Seats), slices.Clone(game.Turns)
	for i, seat := range game.Seats {
		if ids[seat.Name] == "" {
			player, err := tx.findOrAddPlayer(seat.Name)
			if err != nil {
				return nil, err
			}
			ids[seat.Name] = player.ID
		}
		game.Seats[i].Player = ids[seat.Name]
		if first, _ := game.SeatOf(ids[seat.Name]); first != i {
			return nil, conflict(say("import.merged_meanwhile", seat.Name))
		}
	}
	for i, turn := range game.Turns {
		game.Turns[i].Player = ids[turn.Player]
		game.LastTurnID = turn.ID
	}
	return &storedGame{Game: game}, nil
}
