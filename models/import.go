package models

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"dicepad/scoring"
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
	busy := refuse(scoring.Conflict, "Another import is running in this household. Wait until it has ended.")
	if _, running := s.store.importing.LoadOrStore(s.household, true); running {
		return nil, busy
	}
	release := func() {}
	if s.store.relay != nil {
		if release, err = tryAdvisoryLock(ctx, s.store.relay.config, s.household, busy); err != nil {
			s.store.importing.Delete(s.household)
			return nil, classify(err)
		}
	}
	return func() {
		release()
		s.store.importing.Delete(s.household)
	}, nil
}

// Import checks a whole file, and then stores its new games in short batches. The caller holds LockImports.
func (s Scope) Import(ctx context.Context, file File, options ImportOptions) (ImportResult, error) {
	plan, err := s.planImport(ctx, file, options)
	if err != nil {
		return ImportResult{}, err
	}
	if options.DryRun {
		return plan.ImportResult, nil
	}
	if plan.ID, err = write(s, func(tx *txn) (string, error) { return tx.beginImport(options.Digest) }); err != nil {
		return ImportResult{}, err
	}
	for players := range slices.Chunk(plan.file.Players, seatsPerBatch) {
		if err := s.commitImported(ctx, plan.ID, func(tx *txn) error { return tx.importPlayers(players) }); err != nil {
			return ImportResult{}, err
		}
	}
	if err := s.importGames(ctx, plan); err != nil {
		return ImportResult{}, err
	}
	// If the client is gone by now, the import stays open, so that sending it again tells its id.
	return plan.ImportResult, s.commitImported(ctx, plan.ID, func(tx *txn) error {
		return tx.Model(&importRow{ID: plan.ID}).Update("finished", true).Error
	})
}

func (tx *txn) beginImport(digest []byte) (string, error) {
	if _, err := tx.lockHousehold(); err != nil {
		return "", err
	}
	var row importRow
	err := tx.own().Take(&row, "digest = ? AND NOT finished", digest).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		row = importRow{ID: newID("i"), HouseholdID: tx.household, Digest: digest, CreatedAt: tx.now}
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

func (s Scope) importGames(ctx context.Context, plan *importPlan) error {
	var batch []*Record
	seats, wanted := 0, plan.wanted
	flush := func() error {
		err := s.commitImported(ctx, plan.ID, func(tx *txn) error { return tx.insertRecords(batch) })
		batch, seats = nil, 0
		return err
	}
	for record, err := range plan.file.Games {
		if err != nil {
			return err
		}
		if wanted[0] {
			batch, seats = append(batch, record), seats+len(record.Seats)
		}
		if wanted = wanted[1:]; seats >= seatsPerBatch {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

func (tx *txn) insertRecords(records []*Record) error {
	var prints []fingerprintRow
	ids := map[string]string{}
	for _, record := range records {
		game, err := tx.withOwnPlayers(record.Game, ids)
		if err != nil {
			return err
		}
		if err := tx.insertGame(game); err != nil {
			return err
		}
		for _, fingerprint := range record.Fingerprints {
			prints = append(prints, fingerprintRow{tx.household, fingerprint, game.stored.Seq})
		}
	}
	return tx.CreateInBatches(prints, rowsPerBatch).Error
}

// withOwnPlayers replaces the names by which a file's seats and turns know their players with ids.
func (tx *txn) withOwnPlayers(game Game, ids map[string]string) (*Game, error) {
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
			return nil, refuse(scoring.Conflict, "%s was merged during the import. Send the file again.", seat.Name)
		}
	}
	for i, turn := range game.Turns {
		game.Turns[i].Player, game.lastTurnID = ids[turn.Player], turn.ID
	}
	return &game, nil
}

// DeleteImport erases an import's games, and the players that it made if they have no others.
func (s Scope) DeleteImport(ctx context.Context, id string) error {
	missing := refuse(scoring.NotFound, "There is no import %.40q.", id)
	if !IsID(id) {
		return missing
	}
	unlock, err := s.LockImports(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := read(ctx, s, func(tx *txn) (row importRow, err error) { return row, tx.own().Take(&row, "id = ?", id).Error }); err != nil {
		return orRefusal(err, missing)
	}

	err = s.inBatches(context.WithoutCancel(ctx), func(tx *txn) *gorm.DB {
		// A merge locks many games too, and in another order.
		if locked := tx.lockingHousehold().Find(&householdRow{}); locked.Error != nil {
			return locked
		}
		tx.announce(nil)
		return tx.eraseBatch(&gameRow{}, tx.own().Where("import_id = ?", id))
	})
	if err != nil {
		return err
	}
	return s.commitImported(context.WithoutCancel(ctx), id, func(tx *txn) error {
		if err := tx.Delete(&importRow{ID: id}).Error; err != nil {
			return err
		}
		return tx.dropImportedPlayers()
	})
}

// dropImportedPlayers removes the players whose import is gone, with the names that led to them.
// One stays who has games, or into whom one of the household's own players was merged.
func (tx *txn) dropImportedPlayers() error {
	err := tx.own().Where("import_id <> '' AND import_id NOT IN (?)", tx.own().Model(&importRow{}).Select("id")).
		Where("NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)").
		Where("NOT EXISTS (SELECT 1 FROM players own WHERE own.merged_into = players.id AND own.import_id = '')").Delete(&playerRow{}).Error
	if err != nil {
		return err
	}
	return tx.own().Where("merged_into <> '' AND merged_into NOT IN (?)", tx.own().Model(&playerRow{}).Select("id")).Delete(&playerRow{}).Error
}
