package models

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/scoring"
	"dicepad/scoring/stats"
)

// Figures are never stored. Each is worked out from the seats of finished games
// when it is asked for, so none can be stale. The filter must name a rule set.

// Results returns finished games with their totals, oldest first.
func (s Scope) Results(ctx context.Context, filter Filter) ([]stats.Game, error) {
	return s.results(ctx, filter, noCards)
}

// Records finds the household's records.
func (s Scope) Records(ctx context.Context, filter Filter) ([]stats.Record, error) {
	games, err := s.results(ctx, filter, allCards)
	return stats.Records(games), err
}

// Summary works one player's figures out.
func (s Scope) Summary(ctx context.Context, idOrName string, filter Filter) (stats.Summary, error) {
	player, games, err := s.resultsFor(ctx, idOrName, filter, func(ids []string) clause.Expr {
		return gorm.Expr("player_id IN ?", ids)
	})
	summary := stats.Summarize(filter.Rules, games, player.ID)
	summary.Player, summary.Name = player.ID, player.Name
	return summary, err
}

// Scores lists a player's results, newest first.
func (s Scope) Scores(ctx context.Context, idOrName string, filter Filter) ([]stats.Score, error) {
	player, games, err := s.resultsFor(ctx, idOrName, filter, func([]string) clause.Expr { return noCards })
	return stats.Scores(games, player.ID), err
}

// resultsFor is results for the figures of one player. It starts again if a merge has changed who that is.
func (s Scope) resultsFor(
	ctx context.Context, idOrName string, filter Filter, withCards func(seatedAs []string) clause.Expr,
) (playerRow, []stats.Game, error) {
	who, err := s.identify(ctx, idOrName)
	for err == nil {
		games, err := s.results(ctx, filter, withCards(who.seatedAs))
		if err != nil {
			return playerRow{}, nil, err
		}
		before := who
		if who, err = s.identify(ctx, who.ID); err != nil || who.ID == before.ID && who.names == before.names {
			return who.playerRow, games, err
		}
	}
	return playerRow{}, nil, err
}

type identity struct {
	playerRow
	seatedAs []string
	names    int64 // one, and one for each who was merged into them
}

func (s Scope) identify(ctx context.Context, idOrName string) (identity, error) {
	return read(ctx, s, func(tx *txn) (who identity, err error) {
		if who.playerRow, err = tx.playerInPath(idOrName); err != nil {
			return who, err
		}
		who.seatedAs, err = tx.seatedAs(who.playerRow)
		return who, cmp.Or(err, tx.withMerged(who.playerRow).Count(&who.names).Error)
	})
}

var noCards, allCards = gorm.Expr("1 = 0"), gorm.Expr("1 = 1")

// resultsPerPage keeps each read to some milliseconds.
const resultsPerPage = 250

// results lists the games at one moment, and then reads their seats a page at a time, so that each game counts
// once whatever happens meanwhile. It reads only the cards that withCards picks, since they are the costly part.
func (s Scope) results(ctx context.Context, filter Filter, withCards clause.Expr) (games []stats.Game, err error) {
	err = s.inTurn(ctx, readingHistory, func() error {
		bySeq := map[int64]*stats.Game{}
		err := s.query(ctx, func(tx *txn) (err error) {
			games, err = tx.finishedGames(filter, bySeq)
			return err
		})
		if err != nil {
			return err
		}
		for page := range slices.Chunk(slices.Sorted(maps.Keys(bySeq)), resultsPerPage) {
			err := s.query(ctx, func(tx *txn) error { return tx.addResults(bySeq, page, filter.Rules, withCards) })
			if err != nil {
				return err
			}
		}
		return s.nameResults(ctx, games)
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(games, func(game stats.Game) bool { return len(game.Results) == 0 }), nil
}

// finishedGames returns them oldest first and with no results, and also notes each under its seq.
func (tx *txn) finishedGames(filter Filter, bySeq map[int64]*stats.Game) (games []stats.Game, err error) {
	rows, err := filter.apply(tx.own().Model(&gameRow{})).Select("seq, id, played_on").
		Where("status = ?", scoring.Finished).Order("played_on, started_at, seq").Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var seqs []int64
	var seq int64
	var game stats.Game
	for rows.Next() {
		if err := rows.Scan(&seq, &game.ID, &game.PlayedOn); err != nil {
			return nil, err
		}
		seqs, games = append(seqs, seq), append(games, game)
	}
	for i, seq := range seqs {
		bySeq[seq] = &games[i]
	}
	return games, rows.Err()
}

// addResults passes over a game that has been reopened, deleted or given other rules since it was listed.
func (tx *txn) addResults(games map[int64]*stats.Game, page []int64, rules *scoring.Rules, withCards clause.Expr) error {
	rows, err := tx.Raw(`SELECT game_seq, player_id, total, CASE WHEN ? THEN boxes ELSE '' END, yahtzee_bonus
		FROM games JOIN seats ON game_seq = seq WHERE seq IN ? AND status = ? AND rules = ? AND NOT has_left
		ORDER BY seq, seat`, withCards, page, scoring.Finished, rules.ID).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	var seat seatRow
	for rows.Next() {
		if err := rows.Scan(&seat.GameSeq, &seat.PlayerID, &seat.Total, &seat.Boxes, &seat.YahtzeeBonus); err != nil {
			return err
		}
		game, result := games[seat.GameSeq], stats.Result{Player: seat.PlayerID, Total: seat.Total}
		if seat.Boxes != "" {
			card, err := seat.fill(rules.CardToCopy())
			if err != nil {
				return damaged(game.ID, err)
			}
			result.Card = &card
		}
		game.Results = append(game.Results, result)
	}
	return rows.Err()
}

// nameResults comes last, so that a merge which fell between two pages counts for all of them.
func (s Scope) nameResults(ctx context.Context, games []stats.Game) error {
	rows, err := s.playerRows(ctx)
	players := make(map[string]*playerRow, len(rows))
	for i := range rows {
		players[rows[i].ID] = &rows[i]
	}
	for _, game := range games {
		for i := range game.Results {
			if result := &game.Results[i]; players[result.Player] != nil { // or else erased meanwhile
				player := cmp.Or(players[players[result.Player].MergedInto], players[result.Player])
				result.Player, result.Name = player.ID, player.Name
			}
		}
	}
	return err
}
