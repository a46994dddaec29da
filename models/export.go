package models

import (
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
func (e *Export) Players(ctx context.Context) (records []domain.PlayerRecord, _ error) {
	rows, err := e.scope.playerRows(ctx)
	for _, player := range playersOf(rows) {
		records = append(records, e.record(player))
	}
	return records, err
}

// Games yields every game in the order of creation. It reads a page at a
// time, so a slow download holds no connection to the database.
func (e *Export) Games(ctx context.Context) iter.Seq2[*domain.Record, error] {
	return func(yield func(*domain.Record, error) bool) {
		if err := e.eachGame(ctx, yield); err != nil {
			yield(nil, err)
		}
	}
}

func (e *Export) eachGame(ctx context.Context, yield func(*domain.Record, error) bool) error {
	players, err := e.scope.playerRows(ctx)
	if err != nil {
		return err
	}
	for _, player := range players {
		if player.HasName() {
			e.nameOf(player.ID, player.Name)
		}
	}
	for games := (walk{}); !games.done; {
		records, err := read(ctx, e.scope, func(tx *txn) ([]*domain.Record, error) {
			return e.recordsOf(tx, games.next(tx, columnsOfAGame, rowsPerBatch)), nil
		})
		if err != nil {
			return err
		}
		for n, record := range records {
			if n%recordsPerYield == 0 {
				runtime.Gosched() // or every waiting turn would sit out a time slice of each export
			}
			if !yield(record, nil) {
				return nil
			}
		}
	}
	return nil
}

// recordsPerYield take a millisecond or two to write.
const recordsPerYield = 25

func (e *Export) recordsOf(tx *txn, rows []gameRow) (records []*domain.Record) {
	games, damaged := tx.soundGamesOf(rows)
	prints := tx.fingerprintsOf(rows...)
	e.damaged = append(e.damaged, damaged...)
	for _, game := range games {
		for i, seat := range game.Seats {
			game.Seats[i].Name = e.nameOf(seat.Player, seat.Name)
		}
		records = append(records, &domain.Record{Game: game.Game, Fingerprints: prints[game.row.Seq]})
	}
	return records
}

// ExportGame returns one game and its players, with the ids by which a household that they came from knows them again.
func (s Scope) ExportGame(ctx context.Context, id string) (*domain.Record, []domain.PlayerRecord, error) {
	var players []domain.PlayerRecord
	record, err := read(ctx, s, func(tx *txn) (*domain.Record, error) {
		game, err := tx.liveGame(id)
		if err != nil {
			return nil, err
		}
		for _, seat := range game.Seats {
			ids := tx.describe(seat.Player).foreignIDs()
			players = append(players, domain.PlayerRecord{ID: seat.Player, Name: seat.Name, FormerIDs: ids})
		}
		return &domain.Record{Game: game.Game, Fingerprints: tx.fingerprintsOf(game.row)[game.row.Seq]}, nil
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
func (e *Export) record(heir Player) domain.PlayerRecord {
	record := domain.PlayerRecord{
		ID: heir.ID, Name: e.nameOf(heir.ID, heir.Name), Archived: heir.Archived, Colour: &heir.Colour,
		FormerIDs: heir.foreignIDs(),
	}
	heir.NameKey = domain.NameKey(record.Name)
	heir.Remember() // drops the name in the file, if it was given up meanwhile
	for _, row := range heir.Merged {
		heir.Remember(row.Formerly()...)
		if row.HasName() || e.names[row.ID] != "" {
			record.MergedNames = append(record.MergedNames, e.nameOf(row.ID, row.Name))
		}
	}
	record.FormerNames = heir.Formerly()
	return record
}

// foreignIDs lists the player's own first, and then those of the players who were merged into them.
func (p Player) foreignIDs() []string {
	ids := strings.Fields(p.ForeignIDs)
	for _, merged := range p.Merged {
		ids = append(ids, strings.Fields(merged.ForeignIDs)...)
	}
	return ids[:min(len(ids), domain.MaxFormerNames)]
}
