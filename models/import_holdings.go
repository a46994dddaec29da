package models

import (
	"cmp"
	"context"

	"dicepad/models/internal/importing"
	"dicepad/scoring"
)

// holdingsPerPage keeps each read to some milliseconds.
const holdingsPerPage = 500

// holdings reads what an import must know of the household, a page at a time. The pages need no common
// snapshot: no other import runs meanwhile, and the batches check again whatever else could have changed.
func (s Scope) holdings(ctx context.Context, withCards bool) (has importing.Holdings, err error) {
	has.Players, err = s.playerRows(ctx)
	for games := (walk{}); !games.done && err == nil; {
		has.Games, err = read(ctx, s, func(tx *txn) ([]importing.Game, error) {
			return append(has.Games, tx.nextHeld(&games, withCards)...), nil
		})
	}
	if err != nil {
		return has, err
	}
	return read(ctx, s, func(tx *txn) (importing.Holdings, error) {
		has.Imports = find[importing.PastImport](tx, tx.own().Table("imports").Order("number DESC"))
		has.Rules = tx.houseRuleSets()
		return has, nil
	})
}

// nextHeld works the games out only if it is asked for their cards, since that is the costly part.
func (tx *txn) nextHeld(games *walk, withCards bool) (page []importing.Game) {
	columns, limit := "seq, id, client_id, import_id, rules, played_on, status", holdingsPerPage
	if withCards {
		columns, limit = columnsOfAGame, rowsPerBatch
	}
	rows := games.next(tx, columns, limit)
	prints := tx.fingerprintsOf(rows...)
	for _, row := range rows {
		game := importing.Game{
			Fingerprints: append(prints[row.Seq], row.ID),
			ImportID:     row.ImportID,
			ClientID:     row.ClientID,
			Rules:        row.Rules,
			PlayedOn:     row.PlayedOn,
			Finished:     row.Status == scoring.Finished,
		}
		for _, seat := range row.seats {
			held := importing.Seat{Player: cmp.Or(seat.HeirID, seat.PlayerID), Total: seat.Total, Left: seat.HasLeft}
			game.Seats, game.HasTurns = append(game.Seats, held), seat.Entry == scoring.FromDice
		}
		if withCards {
			if stored, err := tx.gameOf(row); err == nil { // a damaged one differs from any
				game.Results = importing.ResultsOf(stored.Table, func(seat scoring.Seat) string { return seat.Player })
			}
		}
		page = append(page, game)
	}
	return page
}

func (tx *txn) fingerprintsOf(games ...gameRow) map[int64][]string {
	prints := map[int64][]string{}
	for _, row := range find[fingerprintRow](tx, tx.Where("game_seq IN ?", seqsOf(games)).Order("fingerprint")) {
		prints[row.GameSeq] = append(prints[row.GameSeq], row.Fingerprint)
	}
	return prints
}
