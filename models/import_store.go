package models

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"dicepad/models/domain"
	"dicepad/models/internal/importing"
	"dicepad/scoring"
)

func (s Scope) carryOut(ctx context.Context, row importRow, plan *importing.Plan) (id string, err error) {
	if s.importID, err = write(s.locked(), row.begin); err != nil {
		return "", err
	}
	// The streams are told once, even of an import that stops halfway. If that fails, so do their own reads.
	defer s.commit(func(tx *txn) error { //nolint:errcheck
		tx.announceAll()
		return nil
	})
	job := longJob{ctx: ctx, scope: s.locked()}
	for _, set := range plan.NewRules {
		job.commit(func(tx *txn) error { return tx.importRules(set, plan.OwnRules) })
	}
	for _, players := range plan.PlayerBatches() {
		job.commit(func(tx *txn) error {
			_, err := tx.importPlayers(players, plan.Known)
			return err
		})
	}
	job.do(func() error {
		return plan.StoreGames(func(batch []*domain.Record) error {
			job.commit(func(tx *txn) error { return tx.insertRecords(batch, plan.Known) })
			return job.err
		})
	})
	for games := range slices.Chunk(slices.Collect(maps.Keys(plan.Rematches)), rowsPerBatch) {
		job.commit(func(tx *txn) error {
			for _, oldID := range games {
				tx.linkRematch(oldID, plan.Rematches[oldID])
			}
			return nil
		})
	}
	// If the client is gone by now, the import stays open, so that sending it again tells its id.
	job.commit(func(tx *txn) error { return tx.Model(&importRow{ID: s.importID}).Update("finished", true).Error })
	return s.importID, job.err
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

// importRules stores a file's rule set, and notes in own what it has become.
func (tx *txn) importRules(set domain.RuleSet, own map[string]*scoring.Rules) error {
	if base := own[set.Base]; base != nil {
		set.Base = base.ID
	}
	added, err := tx.addRules(set)
	own[set.ID] = added.Rules
	return err
}

func (tx *txn) insertRecords(records []*domain.Record, known map[string]string) error {
	var prints []fingerprintRow
	var players []domain.PlayerRecord
	for _, record := range records {
		for _, seat := range record.Seats {
			if !slices.ContainsFunc(players, func(p domain.PlayerRecord) bool { return p.Name == seat.Name }) {
				players = append(players, domain.PlayerRecord{Name: seat.Name})
			}
		}
	}
	ids, err := tx.importPlayers(players, known)
	if err != nil {
		return err
	}
	for _, record := range records {
		game := &storedGame{}
		if game.Game, err = importing.WithOwnPlayers(record.Game, ids); err != nil {
			return err
		}
		game.NextGame = "" // until linkRematch
		if holder, err := tx.gameByClientID(game.ClientID); err != nil {
			return err
		} else if holder != nil {
			game.ClientID = ""
		}
		if err := tx.insertGame(game); err != nil {
			return err
		}
		for _, fingerprint := range record.Fingerprints {
			prints = append(prints, fingerprintRow{tx.household, fingerprint, game.row.Seq})
		}
	}
	return tx.CreateInBatches(prints, rowsPerBatch).Error
}

// linkRematch gives an imported game its next_game, once all are there. A game's old id is one of its
// fingerprints. A rematch is always newer than its game, so no file can make a chain that leads backwards.
func (tx *txn) linkRematch(oldID, nextOldID string) {
	imported := func(oldID string) (gameRow, bool) {
		seq := tx.own().Model(&fingerprintRow{}).Select("game_seq").Where("fingerprint = ?", oldID)
		brought := tx.Select("seq, id, next_game").Where("import_id = ?", tx.importID)
		return take[gameRow](tx, brought.Where("seq IN (?)", seq))
	}
	game, found := imported(oldID)
	if next, _ := imported(nextOldID); found && game.Seq < next.Seq && game.NextGame == "" {
		tx.touchGames(tx.Where("seq = ?", game.Seq), columns{"next_game": next.ID})
	}
}

// importPlayers finds or makes many players with a statement or two, and returns the id that each one's name leads to.
// It only adds names to a player who is here already: whether they are archived is this household's choice.
func (tx *txn) importPlayers(players []domain.PlayerRecord, known map[string]string) (map[string]string, error) {
	rows, ids := tx.rowsNamed(players, known), map[string]string{}
	var added []*playerRow
	findOrAdd := func(name string) (row *playerRow, isNew bool, err error) {
		if row := rows[domain.NameKey(name)]; row != nil {
			return row, false, nil
		}
		made, err := tx.newPlayerRow(name)
		known[made.NameKey], rows[made.NameKey], added = made.ID, &made, append(added, &made)
		return &made, true, err
	}
	for _, player := range players {
		heir, isNew, err := findOrAdd(player.Name)
		if err != nil {
			return nil, err
		}
		before := *heir
		heir.Remember(player.FormerNames...)
		heir.RememberIDs(append(player.FormerIDs, player.ID))
		if isNew {
			heir.Archived, heir.Colour = player.Archived, *cmp.Or(player.Colour, &heir.Colour)
		} else if *heir != before {
			tx.run(tx.Select("former_keys", "foreign_ids").Updates(heir))
		}
		ids[player.Name] = heir.LeadsTo()
		for _, name := range player.MergedNames {
			if merged, isNew, err := findOrAdd(name); err != nil {
				return nil, err
			} else if isNew {
				merged.MergedInto = heir.LeadsTo()
			}
		}
	}
	return ids, tx.CreateInBatches(added, rowsPerBatch).Error
}

// rowsNamed reads the rows that have some players' names, by the key of each. A name stays with the player
// whom the import already knows by it, so that a rename between two of its batches splits nobody.
func (tx *txn) rowsNamed(players []domain.PlayerRecord, known map[string]string) map[string]*playerRow {
	var keys, ids []string
	for _, player := range players {
		for _, name := range append([]string{player.Name}, player.MergedNames...) {
			key := domain.NameKey(name)
			keys, ids = append(keys, key), append(ids, known[key])
		}
	}
	byKey, byID := map[string]*playerRow{}, map[string]*playerRow{}
	for _, row := range find[*playerRow](tx, tx.Where("id IN ?", ids)) {
		byID[row.ID] = row
	}
	for _, row := range find[*playerRow](tx, tx.own().Where("name_key IN ?", keys)) {
		byKey[row.NameKey] = cmp.Or(byID[row.ID], row)
	}
	for _, key := range keys {
		byKey[key] = cmp.Or(byID[known[key]], byKey[key])
	}
	return byKey
}
