package models

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/importing"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

func (s Scope) carryOut(ctx context.Context, plan *importing.Plan) error {
	for _, set := range plan.NewRules {
		err := s.commitImported(ctx, func(tx *txn) error { return tx.importRules(set, plan.OwnRules) })
		if err != nil {
			return err
		}
	}
	for players := range plan.PlayerBatches() {
		err := s.commitImported(ctx, func(tx *txn) error { return tx.importPlayers(players, plan.Known) })
		if err != nil {
			return err
		}
	}
	err := plan.StoreGames(func(batch []*domain.Record) error {
		return s.commitImported(ctx, func(tx *txn) error { return tx.insertRecords(batch, plan.Known) })
	})
	if err != nil {
		return err
	}
	for games := range slices.Chunk(slices.Collect(maps.Keys(plan.Rematches)), rowsPerBatch) {
		err := s.commitImported(ctx, func(tx *txn) error { return tx.linkRematches(games, plan.Rematches) })
		if err != nil {
			return err
		}
	}
	// If the client is gone by now, the import stays open, so that sending it again tells its id.
	return s.commitImported(ctx, func(tx *txn) error {
		return tx.Model(&importRow{ID: s.importID}).Update("finished", true).Error
	})
}

// commitImported commits a batch of an import, unless another has taken over.
func (s Scope) commitImported(ctx context.Context, change func(*txn) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.locked().commit(func(tx *txn) error {
		if tx.lockedRow.Importer != s.importer {
			return problem.Conflict.New("import.running")
		}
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

func (tx *txn) insertRecords(records []*domain.Record, known map[string]string) error {
	var prints []fingerprintRow
	ids, err := tx.playerIDs(records, known)
	if err != nil {
		return err
	}
	for _, record := range records {
		game := &storedGame{}
		if game.Game, err = importing.WithOwnPlayers(record.Game, ids); err != nil {
			return err
		}
		game.NextGame = "" // until linkRematches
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

// linkRematches gives an import's games their next_game, once all are there. A game's old id is one of its
// fingerprints. A rematch is always newer than its game, so no file can make a chain that leads backwards.
func (tx *txn) linkRematches(oldIDs []string, rematches map[string]string) error {
	imported := func(oldID, columns string) *gorm.DB {
		seq := tx.own().Model(&fingerprintRow{}).Select("game_seq").Where("fingerprint = ?", oldID)
		return tx.Select(columns).Where("seq IN (?) AND import_id = ?", seq, tx.importID)
	}
	for _, oldID := range oldIDs {
		var game, next gameRow
		err := cmp.Or(
			imported(oldID, "seq, id, next_game").Find(&game).Error,
			imported(rematches[oldID], "seq, id").Find(&next).Error,
		)
		if err == nil && game.Seq != 0 && game.Seq < next.Seq && game.NextGame == "" {
			err = tx.touchGames(tx.Where("seq = ?", game.Seq), columns{"next_game": next.ID}).Error
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// roster finds and makes many players with a statement or two. The household must be locked.
type roster struct {
	tx    *txn
	rows  map[string]*playerRow // by the key of each name
	known map[string]string     // as in the plan
	added []*playerRow
}

// rosterOf reads the rows that have these names. A name stays with the player whom the import
// already knows by it, so that a rename between two of its batches splits nobody.
func (tx *txn) rosterOf(names []string, known map[string]string) (*roster, error) {
	keys, ids := make([]string, len(names)), make([]string, len(names))
	for i, name := range names {
		keys[i] = domain.NameKey(name)
		ids[i] = known[keys[i]]
	}
	var named, knownRows []*playerRow
	err := cmp.Or(tx.own().Find(&named, "name_key IN ?", keys).Error, tx.Find(&knownRows, "id IN ?", ids).Error)
	r := &roster{tx: tx, rows: map[string]*playerRow{}, known: known}
	byID := map[string]*playerRow{}
	for _, row := range append(named, knownRows...) {
		byID[row.ID] = row
	}
	for _, row := range named {
		r.rows[row.NameKey] = byID[row.ID]
	}
	for _, key := range keys {
		r.rows[key] = cmp.Or(byID[known[key]], r.rows[key])
	}
	return r, err
}

// findOrAdd takes one of the names that were read. A new row is not stored until save.
func (r *roster) findOrAdd(name string) (row *playerRow, added bool, err error) {
	if row := r.rows[domain.NameKey(name)]; row != nil {
		return row, false, nil
	}
	made, err := r.tx.newPlayerRow(name)
	if err != nil {
		return nil, false, err
	}
	r.known[made.NameKey] = made.ID
	r.rows[made.NameKey], r.added = &made, append(r.added, &made)
	return &made, true, nil
}

func (r *roster) save() error { return r.tx.CreateInBatches(r.added, rowsPerBatch).Error }

func (tx *txn) importPlayers(players []domain.PlayerRecord, known map[string]string) error {
	var names []string
	for _, player := range players {
		names = append(append(names, player.Name), player.MergedNames...)
	}
	r, err := tx.rosterOf(names, known)
	if err != nil {
		return err
	}
	for _, player := range players {
		if err := r.enter(player); err != nil {
			return err
		}
	}
	return r.save()
}

// enter only adds names to a player who is here already: whether they are archived is this household's choice.
func (r *roster) enter(player domain.PlayerRecord) error {
	heir, added, err := r.findOrAdd(player.Name)
	if err != nil {
		return err
	}
	before := *heir
	heir.Remember(player.FormerNames...)
	heir.RememberIDs(append(player.FormerIDs, player.ID))
	if added {
		heir.Archived, heir.Colour = player.Archived, *cmp.Or(player.Colour, &heir.Colour)
	} else if *heir != before {
		if err := r.tx.Select("former_keys", "foreign_ids").Updates(heir).Error; err != nil {
			return err
		}
	}
	for _, name := range player.MergedNames {
		merged, added, err := r.findOrAdd(name)
		if err != nil {
			return err
		}
		if added {
			merged.MergedInto = heir.LeadsTo()
		}
	}
	return nil
}

// playerIDs leads from the name in each seat of some games to a player, who is made if need be.
func (tx *txn) playerIDs(records []*domain.Record, known map[string]string) (map[string]string, error) {
	var names []string
	for _, record := range records {
		for _, seat := range record.Seats {
			if !slices.Contains(names, seat.Name) {
				names = append(names, seat.Name)
			}
		}
	}
	r, err := tx.rosterOf(names, known)
	if err != nil {
		return nil, err
	}
	ids := map[string]string{}
	for _, name := range names {
		row, _, err := r.findOrAdd(name)
		if err != nil {
			return nil, err
		}
		ids[name] = row.LeadsTo()
	}
	return ids, r.save()
}
