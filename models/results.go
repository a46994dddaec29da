package models

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/scoring"
	"dicepad/scoring/stats"
)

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

// addResults passes over a game that has been reopened, or given other rules, since it was listed.
// The seats alone tell the first, which spares reading the long rows of games that have turns.
func (tx *txn) addResults(
	games map[int64]*stats.Game, page []int64, rules *scoring.Rules, withCards clause.Expr,
) error {
	// The page comes as one text, a line for each seat, since fetching a row costs more than finding it.
	var lines string
	err := tx.Raw(`SELECT COALESCE(string_agg(line, ''), '') FROM (
			SELECT game_seq || ',' || player_id || ',' || total ||
				CASE WHEN ? AND boxes <> '' THEN ',' || yahtzee_bonus || ',' || boxes ELSE '' END || ? AS line
			FROM seats WHERE game_seq IN ? AND NOT has_left
			AND CASE entry WHEN ? THEN boxes <> '' ELSE (SELECT rules FROM games WHERE seq = game_seq) = ? END
			ORDER BY game_seq, seat
		) AS page`, withCards, "\n", page, scoring.FromDice, rules.ID).Row().Scan(&lines)
	var leftOut []*stats.Game
	for line := range strings.Lines(lines) {
		seat, fault := seatOfLine(line)
		game, result := games[seat.GameSeq], stats.Result{Player: seat.PlayerID, Total: seat.Total}
		if fault == nil && seat.Boxes != "" {
			result.Card = new(scoring.Card)
			*result.Card, fault = seat.fill(rules.CardToCopy())
		}
		if game.Results = append(game.Results, result); fault != nil {
			tx.passOver(damaged(game.ID, fault))
			leftOut = append(leftOut, game)
		}
	}
	for _, game := range leftOut {
		game.Results = nil
	}
	return err
}

func seatOfLine(line string) (seat seatRow, err error) {
	var fields [5]string
	line = strings.TrimSuffix(line, "\n")
	for i := range fields {
		fields[i], line, _ = strings.Cut(line, ",")
	}
	var totalErr, bonusErr error
	seat.GameSeq, _ = strconv.ParseInt(fields[0], 10, 64) // one of those that were asked for
	seat.Total, totalErr = strconv.Atoi(fields[2])
	seat.YahtzeeBonus, bonusErr = strconv.Atoi(cmp.Or(fields[3], "0")) // the query leaves out what is not needed
	seat.PlayerID, seat.Boxes = fields[1], fields[4]
	return seat, cmp.Or(totalErr, bonusErr)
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
