package models

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"strings"

	"dicepad/models/domain"
)

// Export is one download of a household. It reads in pages, while players may be renamed, merged and made,
// and yet gives each player one name throughout, which nobody else has. A file knows its players by name alone.
type Export struct {
	scope   Scope
	walk    walk
	names   map[string]string // by the id of each player
	taken   map[string]bool   // by the key of each name
	damaged []string
}

// Export begins a download.
func (s Scope) Export() *Export {
	return &Export{scope: s, names: map[string]string{}, taken: map[string]bool{}}
}

// Damaged returns the ids of the games that Games has left out, because they cannot be read.
func (e *Export) Damaged() []string { return e.damaged }

// Players returns every player. Asked after Games, it tells of any merge that came between two of them.
func (e *Export) Players(ctx context.Context) ([]domain.PlayerRecord, error) {
	rows, err := e.scope.playerRows(ctx)
	merged := map[string][]domain.Player{}
	for _, row := range rows {
		merged[row.MergedInto] = append(merged[row.MergedInto], row)
	}
	var records []domain.PlayerRecord
	for _, heir := range merged[""] {
		records = append(records, e.record(heir, merged[heir.ID]))
	}
	return records, err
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
		for _, player := range players {
			if player.HasName() {
				e.nameOf(player.ID, player.Name)
			}
		}
		for e.walk = (walk{}); !e.walk.done; {
			records, err := read(ctx, e.scope, e.nextRecords)
			if err != nil {
				yield(nil, err)
				return
			}
			for n, record := range records {
				if n%recordsPerYield == 0 {
					runtime.Gosched() // or every waiting turn would sit out a time slice of each export
				}
				if !yield(record, nil) {
					return
				}
			}
		}
	}
}

// recordsPerYield take a millisecond or two to write.
const recordsPerYield = 25

func (e *Export) nextRecords(tx *txn) (records []*domain.Record, _ error) {
	rows, rowsErr := e.walk.next(tx, columnsOfAGame, rowsPerBatch)
	games, damaged, gamesErr := tx.soundGamesOf(rows)
	prints, err := tx.fingerprintsOf(seqsOf(rows))
	e.damaged = append(e.damaged, damaged...)
	for _, game := range games {
		for i, seat := range game.Seats {
			game.Seats[i].Name = e.nameOf(seat.Player, seat.Name)
		}
		records = append(records, &domain.Record{Game: game.Game, Fingerprints: prints[game.row.Seq]})
	}
	return records, cmp.Or(rowsErr, gamesErr, err)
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
			var rows []domain.Player
			if err := tx.withMerged(seat.Player).Order("merged_into").Find(&rows).Error; err != nil {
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

// nameOf returns the name that a player had when first seen. A newcomer with a name that was given out gets a number.
func (e *Export) nameOf(id, present string) string {
	if name, known := e.names[id]; known {
		return name
	}
	name := domain.FreeName(present, func(key string) bool { return e.taken[key] })
	e.names[id], e.taken[domain.NameKey(name)] = name, true
	return name
}

// record gathers all the names of a player, and of those who were merged into them.
func (e *Export) record(heir domain.Player, merged []domain.Player) domain.PlayerRecord {
	record := domain.PlayerRecord{
		ID: heir.ID, Name: e.nameOf(heir.ID, heir.Name), Archived: heir.Archived, Colour: &heir.Colour,
	}
	record.FormerIDs = foreignIDsOf(append([]domain.Player{heir}, merged...))
	heir.NameKey = domain.NameKey(record.Name)
	heir.Remember() // drops the name in the file, if it was given up meanwhile
	for _, row := range merged {
		heir.Remember(row.Formerly()...)
		if row.HasName() || e.names[row.ID] != "" {
			record.MergedNames = append(record.MergedNames, e.nameOf(row.ID, row.Name))
		}
	}
	record.FormerNames = heir.Formerly()
	return record
}

// foreignIDsOf takes a player's row, and then those that were merged into it.
func foreignIDsOf(rows []domain.Player) (ids []string) {
	for _, row := range rows {
		ids = append(ids, strings.Fields(row.ForeignIDs)...)
	}
	return ids[:min(len(ids), domain.MaxFormerNames)]
}
