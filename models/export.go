package models

import (
	"context"
	"iter"
	"runtime"
)

// Export is one download of a household. It reads in pages, while players may be renamed, merged and made,
// and yet gives each player one name throughout, which nobody else has.
type Export struct {
	scope   Scope
	names   namebook
	damaged []string
}

// Export begins a download.
func (s Scope) Export() *Export { return &Export{scope: s, names: newNamebook()} }

// Damaged returns the ids of the games that Games has left out, because they cannot be read.
func (e *Export) Damaged() []string { return e.damaged }

// ExportGames yields every game in the order of creation.
func (s Scope) ExportGames(ctx context.Context) iter.Seq2[*Record, error] {
	return s.Export().Games(ctx)
}

// Players returns every player. Asked after Games, it tells of any merge that came between two of them.
func (e *Export) Players(ctx context.Context) ([]PlayerRecord, error) {
	rows, err := e.scope.playerRows(ctx)
	if err != nil {
		return nil, err
	}
	var heirs []playerRow
	merged := map[string][]playerRow{}
	for _, row := range rows {
		if row.MergedInto == "" {
			heirs = append(heirs, row)
		} else {
			merged[row.MergedInto] = append(merged[row.MergedInto], row)
		}
	}
	records := make([]PlayerRecord, len(heirs))
	for i, heir := range heirs {
		records[i] = e.names.record(heir, merged[heir.ID])
	}
	return records, nil
}

// Games yields every game in the order of creation. It reads a page at a
// time, so a slow download holds no connection to the database.
func (e *Export) Games(ctx context.Context) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		players, err := e.scope.playerRows(ctx)
		if err != nil {
			yield(nil, err)
			return
		}
		e.names.enter(players)
		for after := int64(0); ; {
			page, err := read(ctx, e.scope, func(tx *txn) (recordPage, error) { return tx.recordsAfter(after) })
			if err != nil {
				yield(nil, err)
			}
			if err != nil || page.last == 0 {
				return
			}
			e.damaged = append(e.damaged, page.damaged...)
			for n, record := range page.records {
				if n%recordsPerYield == 0 {
					runtime.Gosched() // or every waiting turn would sit out a time slice of each export
				}
				for i, seat := range record.Seats {
					record.Seats[i].Name = e.names.of(seat.Player, seat.Name)
				}
				if !yield(record, nil) {
					return
				}
			}
			after = page.last
		}
	}
}

// recordsPerYield take a millisecond or two to write.
const recordsPerYield = 25

type recordPage struct {
	records []*Record
	damaged []string
	last    int64 // the seq of its last game, or 0 past the end
}

func (tx *txn) gameRowsAfter(seq int64) ([]gameRow, error) {
	return findGameRows(tx.own().Where("seq > ?", seq).Order("seq").Limit(rowsPerBatch))
}

func (tx *txn) recordsAfter(seq int64) (page recordPage, err error) {
	rows, err := tx.gameRowsAfter(seq)
	if err != nil || len(rows) == 0 {
		return page, err
	}
	games, damaged, err := tx.soundGamesOf(rows)
	if err != nil {
		return page, err
	}
	prints, err := tx.fingerprintsOf(seqsOf(rows))
	if err != nil {
		return page, err
	}
	for _, game := range games {
		page.records = append(page.records, &Record{Game: game.Game, Fingerprints: prints[game.row.Seq]})
	}
	page.damaged, page.last = damaged, rows[len(rows)-1].Seq
	return page, nil
}
