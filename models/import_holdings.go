package models

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"dicepad/models/domain"
	"dicepad/models/internal/importing"
	"dicepad/scoring"
)

// holdingsPerPage keeps each read to some milliseconds.
const holdingsPerPage = 500

// holdings reads what an import must know of the household, a page at a time. The pages need no common
// snapshot: no other import runs meanwhile, and the batches check again whatever else could have changed.
func (s Scope) holdings(ctx context.Context, withCards bool) (has importing.Holdings, err error) {
	players, err := s.playerRows(ctx)
	if err != nil {
		return has, err
	}
	for _, row := range players {
		has.Players = append(has.Players, importing.Player{
			ID:         row.ID,
			Name:       row.Name,
			NameKey:    row.NameKey,
			FormerKeys: row.formerKeys(),
			MergedInto: row.MergedInto,
			ForeignIDs: strings.Fields(row.ForeignIDs),
		})
	}
	for after := int64(0); ; {
		page, err := read(ctx, s, func(tx *txn) (holdingsPage, error) { return tx.holdingsAfter(after, withCards) })
		if err != nil {
			return has, err
		}
		if len(page.games) == 0 {
			break
		}
		has.Games, after = append(has.Games, page.games...), page.last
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

type holdingsPage struct {
	games []importing.Game
	last  int64 // the seq of its last game
}

// holdingsAfter works the games out only if it is asked for their cards, since that is the costly part.
func (tx *txn) holdingsAfter(seq int64, withCards bool) (page holdingsPage, err error) {
	var rows []gameRow
	next := tx.own().Where("seq > ?", seq).Order("seq")
	if withCards {
		rows, err = findGameRows(next, rowsPerBatch)
	} else {
		err = next.Select("seq, id, client_id, import_id, rules, played_on, status").
			Limit(holdingsPerPage).Find(&rows).Error
	}
	if err != nil || len(rows) == 0 {
		return page, err
	}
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
		page.games, page.last = append(page.games, game), row.Seq
	}
	return page, cmp.Or(seatsErr, printsErr)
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
