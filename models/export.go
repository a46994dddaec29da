package models

import (
	"cmp"
	"context"
	"iter"
)

// Record is a game as a file holds it, on its way out or in.
type Record struct {
	Game
	// Fingerprints tell an import that it has seen the game before: they are
	// the ids that it had elsewhere, or a digest of its values.
	Fingerprints []string

	// Source and Faults are only for a game on its way in. One with faults is not imported.
	Source Cell
	Faults []Fault
}

// PlayerRecord is a player as a file holds one.
type PlayerRecord struct {
	ID   string // an import makes a new one
	Name string
	// MergedNames also lead to the player.
	MergedNames []string
}

// ExportPlayers returns every player.
func (s Scope) ExportPlayers(ctx context.Context) ([]PlayerRecord, error) {
	return read(ctx, s, func(tx *txn) ([]PlayerRecord, error) {
		var rows []playerRow
		err := tx.own().Where("name_key <> id").Order("merged_into, name_key").Find(&rows).Error
		var records []PlayerRecord
		places := map[string]int{}
		for _, row := range rows {
			if row.MergedInto == "" {
				places[row.ID], records = len(records), append(records, PlayerRecord{ID: row.ID, Name: row.Name})
			} else {
				heir := &records[places[row.MergedInto]]
				heir.MergedNames = append(heir.MergedNames, row.Name)
			}
		}
		return records, err
	})
}

// ExportGames yields every game in the order of creation. It reads a page at a
// time, so a slow download holds no connection to the database.
func (s Scope) ExportGames(ctx context.Context) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		// One set of names for all the pages, or a rename on the way would split a player in two.
		names, err := read(ctx, s, (*txn).playerNames)
		if err != nil {
			yield(nil, err)
			return
		}
		for after := int64(0); ; {
			page, err := read(ctx, s, func(tx *txn) ([]*Record, error) { return tx.recordsAfter(after) })
			if err != nil {
				yield(nil, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for _, record := range page {
				for i, seat := range record.Seats {
					record.Seats[i].Name = cmp.Or(names[seat.Player], seat.Name)
				}
				if !yield(record, nil) {
					return
				}
				after = record.stored.Seq
			}
		}
	}
}

func (tx *txn) recordsAfter(seq int64) ([]*Record, error) {
	var rows []gameRow
	if err := tx.own().Where("seq > ?", seq).Order("seq").Limit(rowsPerBatch).Find(&rows).Error; err != nil || len(rows) == 0 {
		return nil, err
	}
	games, err := tx.gamesOf(rows)
	if err != nil {
		return nil, err
	}
	var prints []fingerprintRow
	if err := tx.Where("game_seq IN ?", seqsOf(rows)).Order("fingerprint").Find(&prints).Error; err != nil {
		return nil, err
	}
	bySeq := map[int64][]string{}
	for _, row := range prints {
		bySeq[row.GameSeq] = append(bySeq[row.GameSeq], row.Fingerprint)
	}
	records := make([]*Record, len(games))
	for i, game := range games {
		records[i] = &Record{Game: *game, Fingerprints: bySeq[game.stored.Seq]}
	}
	return records, nil
}
