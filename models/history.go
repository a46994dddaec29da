package models

import (
	"cmp"
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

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
