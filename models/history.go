package models

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/scoring"
	"dicepad/scoring/stats"
)

// Figures are never stored. Each is worked out from the seats of finished games
// when it is asked for, so none can be stale. The filter must name a rule set.

// Results returns finished games with their totals, oldest first.
func (s Scope) Results(ctx context.Context, filter Filter) ([]stats.Game, error) {
	return readHistory(ctx, s, func(tx *txn) ([]stats.Game, error) { return tx.results(filter, noCards) })
}

// Records finds the household's records.
func (s Scope) Records(ctx context.Context, filter Filter) ([]stats.Record, error) {
	games, err := readHistory(ctx, s, func(tx *txn) ([]stats.Game, error) { return tx.results(filter, allCards) })
	return stats.Records(games), err
}

// Summary works one player's figures out.
func (s Scope) Summary(ctx context.Context, idOrName string, filter Filter) (stats.Summary, error) {
	return readHistory(ctx, s, func(tx *txn) (stats.Summary, error) {
		player, err := tx.playerInPath(idOrName)
		if err != nil {
			return stats.Summary{}, err
		}
		games, err := tx.results(filter, gorm.Expr("player_id = ?", player.ID))
		summary := stats.Summarize(filter.Rules, games, player.ID)
		summary.Player, summary.Name = player.ID, player.Name
		return summary, err
	})
}

// Scores lists a player's results, newest first.
func (s Scope) Scores(ctx context.Context, idOrName string, filter Filter) ([]stats.Score, error) {
	return readHistory(ctx, s, func(tx *txn) ([]stats.Score, error) {
		player, err := tx.playerInPath(idOrName)
		if err != nil {
			return nil, err
		}
		games, err := tx.results(filter, noCards)
		return stats.Scores(games, player.ID), err
	})
}

var noCards, allCards = gorm.Expr("1 = 0"), gorm.Expr("1 = 1")

// results reads the cards only of the seats that withCards picks, since they are the costly part.
func (tx *txn) results(filter Filter, withCards clause.Expr) ([]stats.Game, error) {
	names, err := tx.playerNames()
	if err != nil {
		return nil, err
	}
	rows, err := filter.apply(tx.Table("games")).
		Select("games.id, played_on, player_id, total, CASE WHEN ? THEN boxes ELSE '' END, yahtzee_bonus", withCards).
		Joins("JOIN seats ON game_seq = seq").
		Where("games.household_id = ? AND status = ? AND NOT has_left", tx.household, scoring.Finished).
		Order("played_on, started_at, seq, seat").Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	var games []stats.Game
	var id, playedOn string
	var seat seatRow
	for rows.Next() {
		if err := rows.Scan(&id, &playedOn, &seat.PlayerID, &seat.Total, &seat.Boxes, &seat.YahtzeeBonus); err != nil {
			return nil, err
		}
		if len(games) == 0 || games[len(games)-1].ID != id {
			games = append(games, stats.Game{ID: id, PlayedOn: playedOn})
		}
		result := stats.Result{Player: seat.PlayerID, Name: names[seat.PlayerID], Total: seat.Total}
		if seat.Boxes != "" {
			card, err := seat.fill(filter.Rules.CardToCopy())
			if err != nil {
				return nil, damaged(id, err)
			}
			result.Card = &card
		}
		game := &games[len(games)-1]
		game.Results = append(game.Results, result)
	}
	return games, rows.Err()
}

func (tx *txn) playerNames() (map[string]string, error) {
	players, err := tx.players()
	names := make(map[string]string, len(players))
	for _, player := range players {
		names[player.ID] = player.Name
	}
	return names, err
}
