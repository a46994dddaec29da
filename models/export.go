package models

import (
	"context"
	"iter"
	"runtime"
	"strings"

	"dicepad/models/domain"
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

// Players returns every player. Asked after Games, it tells of any merge that came between two of them.
func (e *Export) Players(ctx context.Context) ([]domain.PlayerRecord, error) {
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
	records := make([]domain.PlayerRecord, len(heirs))
	for i, heir := range heirs {
		records[i] = e.names.record(heir, merged[heir.ID])
	}
	return records, nil
}

// Games yields every game in the order of creation. It reads a page at a
// time, so a slow download holds no connection to the database.
func (e *Export) Games(ctx context.Context) iter.Seq2[*domain.Record, error] {
	return func(yield func(*domain.Record, error) bool) {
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

// ExportGame returns one game and its players, with the ids by which a household that they came from knows them again.
func (s Scope) ExportGame(ctx context.Context, id string) (*domain.Record, []domain.PlayerRecord, error) {
	var players []domain.PlayerRecord
	record, err := read(ctx, s, func(tx *txn) (*domain.Record, error) {
		game, err := tx.liveGame(id, forReading)
		if err != nil {
			return nil, err
		}
		for _, seat := range game.Seats {
			var rows []playerRow
			if err := tx.withMerged(playerRow{ID: seat.Player}).Order("merged_into").Find(&rows).Error; err != nil {
				return nil, err
			}
			player := domain.PlayerRecord{ID: seat.Player, Name: seat.Name, FormerIDs: foreignIDsOf(rows)}
			players = append(players, player)
		}
		prints, err := tx.fingerprintsOf([]int64{game.row.Seq})
		return &domain.Record{Game: game.Game, Fingerprints: prints[game.row.Seq]}, err
	})
	return record, players, err
}

// recordsPerYield take a millisecond or two to write.
const recordsPerYield = 25

type recordPage struct {
	records []*domain.Record
	damaged []string
	last    int64 // the seq of its last game, or 0 past the end
}

func (tx *txn) gameRowsAfter(seq int64) ([]gameRow, error) {
	return findGameRows(tx.own().Where("seq > ?", seq).Order("seq"), rowsPerBatch)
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
		page.records = append(page.records, &domain.Record{Game: game.Game, Fingerprints: prints[game.row.Seq]})
	}
	page.damaged, page.last = damaged, rows[len(rows)-1].Seq
	return page, nil
}

// namebook holds the names that an export has given out. A file knows its players by name alone.
type namebook struct {
	names map[string]string // by the id of each player
	taken map[string]bool   // by the key of each name
}

func newNamebook() namebook { return namebook{map[string]string{}, map[string]bool{}} }

// hasName is false of a merged row whose name has gone to its heir.
func (row playerRow) hasName() bool { return row.NameKey != row.ID }

func (b namebook) enter(rows []playerRow) {
	for _, row := range rows {
		if row.hasName() {
			b.of(row.ID, row.Name)
		}
	}
}

// of returns the name that a player had when first seen. A newcomer with a name that was given out gets a number.
func (b namebook) of(id, present string) string {
	if name, known := b.names[id]; known {
		return name
	}
	name := present
	for number := 2; b.taken[domain.NameKey(name)]; number++ {
		name = domain.Numbered(present, number)
	}
	b.names[id], b.taken[domain.NameKey(name)] = name, true
	return name
}

// record gathers all the names of a player, and of those who were merged into them.
func (b namebook) record(heir playerRow, merged []playerRow) domain.PlayerRecord {
	record := domain.PlayerRecord{
		ID: heir.ID, Name: b.of(heir.ID, heir.Name), Archived: heir.Archived, Colour: &heir.Colour,
	}
	record.FormerIDs = foreignIDsOf(append([]playerRow{heir}, merged...))
	heir.NameKey = domain.NameKey(record.Name)
	heir.remember() // drops the name in the file, if it was given up meanwhile
	for _, row := range merged {
		heir.remember(row.formerKeys()...)
		if row.hasName() || b.names[row.ID] != "" {
			record.MergedNames = append(record.MergedNames, b.of(row.ID, row.Name))
		}
	}
	record.FormerNames = heir.formerKeys()
	return record
}

// foreignIDsOf takes a player's row, and then those that were merged into it.
func foreignIDsOf(rows []playerRow) (ids []string) {
	for _, row := range rows {
		ids = append(ids, strings.Fields(row.ForeignIDs)...)
	}
	return ids[:min(len(ids), domain.MaxFormerNames)]
}
