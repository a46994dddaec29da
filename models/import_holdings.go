package models

import (
	"cmp"
	"context"

	"dicepad/models/internal/importplan"
	"dicepad/scoring"
)

// holdingsPerPage keeps each read to some milliseconds.
const holdingsPerPage = 500

// holdings reads what an import must know of the household, a page at a time. The pages need no common
// snapshot: no other import runs meanwhile, and the batches check again whatever else could have changed.
func (s Scope) holdings(ctx context.Context) (has importplan.Holdings, err error) {
	players, err := s.playerRows(ctx)
	if err != nil {
		return has, err
	}
	for _, row := range players {
		has.Players = append(has.Players, importplan.Player{
			ID:         row.ID,
			Name:       row.Name,
			NameKey:    row.NameKey,
			FormerKeys: row.formerKeys(),
			MergedInto: row.MergedInto,
		})
	}
	for after := int64(0); ; {
		page, err := read(ctx, s, func(tx *txn) (holdingsPage, error) { return tx.holdingsAfter(after) })
		if err != nil {
			return has, err
		}
		if len(page.games) == 0 {
			break
		}
		has.Games, after = append(has.Games, page.games...), page.last
	}
	has.Rules, err = s.HouseRules(ctx)
	return has, err
}

// playerRows reads every row, merged ones too. It is one read, since a rename between pages could show a name twice.
func (s Scope) playerRows(ctx context.Context) (rows []playerRow, err error) {
	err = s.query(ctx, func(tx *txn) error { return tx.own().Order("merged_into, name_key").Find(&rows).Error })
	return rows, err
}

type holdingsPage struct {
	games []importplan.Game
	last  int64 // the seq of its last game
}

func (tx *txn) holdingsAfter(seq int64) (page holdingsPage, err error) {
	var rows []gameRow
	games := tx.own().Select("seq, id, client_id, rules, played_on, status").Where("seq > ?", seq)
	if err := games.Order("seq").Limit(holdingsPerPage).Find(&rows).Error; err != nil || len(rows) == 0 {
		return page, err
	}
	seats, seatsErr := tx.seatsOf(seqsOf(rows))
	prints, printsErr := tx.fingerprintsOf(seqsOf(rows))
	for _, row := range rows {
		game := importplan.Game{
			Fingerprints: append(prints[row.Seq], row.ID),
			ClientID:     row.ClientID,
			Rules:        row.Rules,
			PlayedOn:     row.PlayedOn,
			Finished:     row.Status == scoring.Finished,
		}
		for _, seat := range seats[row.Seq] {
			held := importplan.Seat{Player: seat.PlayerID, Total: seat.Total, Left: seat.HasLeft}
			game.Seats = append(game.Seats, held)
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
