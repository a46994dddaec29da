package models

import (
	"cmp"
	"context"
	"iter"
)

// ExportPlayers returns every player.
func (s Scope) ExportPlayers(ctx context.Context) ([]PlayerRecord, error) {
	return read(ctx, s, func(tx *txn) ([]PlayerRecord, error) {
		var rows []playerRow
		err := tx.own().Where("name_key <> id").Order("merged_into, name_key").Find(&rows).Error
		var records []PlayerRecord
		places := map[string]int{}
		for _, row := range rows {
			if row.MergedInto == "" {
				places[row.ID] = len(records)
				records = append(records, PlayerRecord{ID: row.ID, Name: row.Name})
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
			page, err := read(ctx, s, func(tx *txn) (recordPage, error) { return tx.recordsAfter(after) })
			if err != nil {
				yield(nil, err)
			}
			if err != nil || len(page.records) == 0 {
				return
			}
			for _, record := range page.records {
				for i, seat := range record.Seats {
					record.Seats[i].Name = cmp.Or(names[seat.Player], seat.Name)
				}
				if !yield(record, nil) {
					return
				}
			}
			after = page.last
		}
	}
}

type recordPage struct {
	records []*Record
	last    int64 // the seq of its last game
}

func (tx *txn) recordsAfter(seq int64) (page recordPage, err error) {
	var rows []gameRow
	err = tx.own().Where("seq > ?", seq).Order("seq").Limit(rowsPerBatch).Find(&rows).Error
	if err != nil || len(rows) == 0 {
		return page, err
	}
	games, err := tx.gamesOf(rows)
	if err != nil {
		return page, err
	}
	var prints []fingerprintRow
	if err := tx.Where("game_seq IN ?", seqsOf(rows)).Order("fingerprint").Find(&prints).Error; err != nil {
		return page, err
	}
	bySeq := map[int64][]string{}
	for _, row := range prints {
		bySeq[row.GameSeq] = append(bySeq[row.GameSeq], row.Fingerprint)
	}
	for _, game := range games {
		page.records = append(page.records, &Record{Game: game.Game, Fingerprints: bySeq[game.row.Seq]})
		page.last = game.row.Seq
	}
	return page, nil
}
