package models

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/importplan"
	"dicepad/scoring"
)

// seatsPerBatch keeps a commit of an import to a few milliseconds.
const seatsPerBatch = 100

func (s Scope) carryOut(ctx context.Context, importID string, plan *importplan.Plan) error {
	for _, set := range plan.NewRules {
		err := s.commitImported(ctx, importID, func(tx *txn) error { return tx.importRules(set, plan.OwnRules) })
		if err != nil {
			return err
		}
	}
	for players := range nameBatches(plan.Players()) {
		err := s.commitImported(ctx, importID, func(tx *txn) error { return tx.importPlayers(players) })
		if err != nil {
			return err
		}
	}
	if err := s.importGames(ctx, importID, plan); err != nil {
		return err
	}
	for games := range slices.Chunk(slices.Collect(maps.Keys(plan.Rematches)), seatsPerBatch) {
		err := s.commitImported(ctx, importID, func(tx *txn) error { return tx.linkRematches(games, plan.Rematches) })
		if err != nil {
			return err
		}
	}
	// If the client is gone by now, the import stays open, so that sending it again tells its id.
	return s.commitImported(ctx, importID, func(tx *txn) error {
		return tx.Model(&importRow{ID: importID}).Update("finished", true).Error
	})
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
	ids, err := tx.playerIDs(records)
	if err != nil {
		return err
	}
	for _, record := range records {
		game, err := withOwnPlayers(record.Game, ids)
		if err != nil {
			return err
		}
		game.Rules = cmp.Or(ownRules[game.Rules.ID], game.Rules)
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

// withOwnPlayers replaces the names by which a file's seats and turns know their players with ids.
func withOwnPlayers(game Game, ids map[string]string) (*storedGame, error) {
	game.Seats, game.Turns = slices.Clone(game.Seats), slices.Clone(game.Turns)
	for i, seat := range game.Seats {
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
			const link = "UPDATE games SET next_game = ?, version = version + 1, updated_at = ? WHERE seq = ?"
			err = tx.Exec(link, next.ID, tx.now, game.Seq).Error
		}
		if err != nil {
			return err
		}
	}
	return nil
}
