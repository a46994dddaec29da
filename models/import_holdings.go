package models

import (
	"cmp"
	"context"
	"net/url"

	"dicepad/models/domain"
	"dicepad/models/internal/importing"
	"dicepad/scoring"
)

// holdingsPerPage keeps each read to some milliseconds.
const holdingsPerPage = 500

// holdings reads what an import must know of the household, a page at a time. The pages need no common
// snapshot: no other import runs meanwhile, and the batches check again whatever else could have changed.
func (s Scope) holdings(ctx context.Context, withCards bool) (has importing.Holdings, err error) {
	if has.Players, err = s.playerRows(ctx); err != nil {
		return has, err
	}
	for games := (walk{}); !games.done; {
		page, err := read(ctx, s, func(tx *txn) ([]importing.Game, error) { return tx.nextHeld(&games, withCards) })
		if err != nil {
			return has, err
		}
		has.Games = append(has.Games, page...)
	}
	var imports []importRow
	importsErr := s.query(ctx, func(tx *txn) error { return tx.own().Order("number DESC").Find(&imports).Error })
	for _, row := range imports {
		query, _ := url.ParseQuery(row.Choices) // it was written by Encode
		past := importing.PastImport{
			ID: row.ID, Digest: row.Digest, Header: row.Header, Choices: domain.ChoicesIn(query),
		}
		has.Imports = append(has.Imports, past)
	}
	has.Rules, err = s.HouseRules(ctx)
	return has, cmp.Or(importsErr, err)
}

// nextHeld works the games out only if it is asked for their cards, since that is the costly part.
func (tx *txn) nextHeld(games *walk, withCards bool) (page []importing.Game, _ error) {
	columns, limit := "seq, id, client_id, import_id, rules, played_on, status", holdingsPerPage
	if withCards {
		columns, limit = columnsOfAGame, rowsPerBatch
	}
	rows, rowsErr := games.next(tx, columns, limit)
	seats, seatsErr := tx.seatsOf(seqsOf(rows))
	prints, printsErr := tx.fingerprintsOf(seqsOf(rows))
	for _, row := range rows {
		game := importing.Game{
			Fingerprints: append(prints[row.Seq], row.ID),
			ImportID:     row.ImportID,
			ClientID:     row.ClientID,
			Rules:        row.Rules,
			PlayedOn:     row.PlayedOn,
			Finished:     row.Status == scoring.Finished,
		}
		for _, seat := range seats[row.Seq] {
			held := importing.Seat{Player: cmp.Or(seat.HeirID, seat.PlayerID), Total: seat.Total, Left: seat.HasLeft}
			game.Seats, game.HasTurns = append(game.Seats, held), seat.Entry == scoring.FromDice
		}
		if withCards {
			if stored, err := tx.gameOf(row, seats[row.Seq]); err == nil { // a damaged one differs from any
				game.Results = importing.ResultsOf(stored.Table, func(seat scoring.Seat) string { return seat.Player })
			}
		}
		page = append(page, game)
	}
	return page, cmp.Or(rowsErr, seatsErr, printsErr)
}

func (tx *txn) fingerprintsOf(games []int64) (map[int64][]string, error) {
	var rows []fingerprintRow
	err := tx.Where("game_seq IN ?", games).Order("fingerprint").Find(&rows).Error
	prints := map[int64][]string{}
	for _, row := range rows {
		prints[row.GameSeq] = append(prints[row.GameSeq], row.Fingerprint)
	}
	return prints, err
}
