package models

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/stats"
)

// Figures are never stored. Each is worked out from the seats of finished games
// when it is asked for, so none can be stale. The filter must name a rule set.

// Results returns finished games with their totals, oldest first.
func (s Scope) Results(ctx context.Context, filter Filter) ([]stats.Game, error) {
	return s.results(ctx, filter, noCards)
}

// UsualRules is the default of a figure: Yahtzee, unless only other rule sets have finished games.
func (s Scope) UsualRules(ctx context.Context) (*scoring.Rules, error) {
	return read(ctx, s, func(tx *txn) (*scoring.Rules, error) {
		usual := scoring.DefaultRules()
		if tx.exists(tx.finishedGames().Where("rules = ?", usual.ID)) {
			return usual, nil
		}
		played := append(tx.playedRules(), PlayedRules{Rules: usual})
		return slices.MaxFunc(played, func(a, b PlayedRules) int { return a.Games - b.Games }).Rules, nil
	})
}

func (tx *txn) finishedGames() *gorm.DB {
	return tx.own().Model(&gameRow{}).Where("status = ?", scoring.Finished)
}

// Highlights says what a game meant. One that is not finished has none.
func (s Scope) Highlights(ctx context.Context, id string) ([]stats.Highlight, error) {
	game, err := s.Game(ctx, id)
	if err != nil || game.Status() != scoring.Finished {
		return nil, err
	}
	games, err := s.results(ctx, Filter{Rules: game.Rules}, noCards)
	return stats.Highlights(games, id), err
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
		if who.playerRow, err = tx.findPlayer(idOrName); err != nil {
			return who, asNotFound(err)
		}
		who.seatedAs = tx.seatedAs(who.ID)
		tx.run(tx.withMerged(who.ID).Count(&who.names))
		return who, nil
	})
}

var noCards, allCards = gorm.Expr("1 = 0"), gorm.Expr("1 = 1")

// resultsPerPage keeps each read to some milliseconds.
const resultsPerPage = 250

// results lists the games at one moment, and then reads their seats a page at a time, so that each game counts
// once whatever happens meanwhile. It reads only the cards that withCards picks, since they are the costly part.
func (s Scope) results(ctx context.Context, filter Filter, withCards clause.Expr) ([]stats.Game, error) {
	type listedGame struct {
		Seq          int64
		ID, PlayedOn string
	}
	listed, err := query(ctx, s, func(tx *txn) ([]listedGame, error) {
		games, err := tx.filter(filter, tx.finishedGames())
		if err != nil {
			return nil, err
		}
		return find[listedGame](tx, games.Order("played_on, started_at, seq")), nil
	})
	if err != nil {
		return nil, err
	}
	games, bySeq := make([]stats.Game, len(listed)), make(map[int64]*stats.Game, len(listed))
	seqs := make([]int64, len(listed))
	for i, game := range listed {
		games[i] = stats.Game{ID: game.ID, PlayedOn: game.PlayedOn}
		seqs[i], bySeq[game.Seq] = game.Seq, &games[i]
	}
	slices.Sort(seqs)
	var pages errgroup.Group
	pages.SetLimit(3) // the readers that a household may have
	for page := range slices.Chunk(seqs, resultsPerPage) {
		pages.Go(func() error { return s.addResults(ctx, bySeq, page, filter.Rules, withCards) })
	}
	if err := pages.Wait(); err != nil {
		return nil, err
	}
	games = slices.DeleteFunc(games, func(game stats.Game) bool { return len(game.Results) == 0 })
	return games, s.nameResults(ctx, games)
}

// resultRow is what figures need of a seat. They read many, and GORM scans a small row of int64 the quickest.
type resultRow struct {
	GameSeq, Total, YahtzeeBonus int64
	PlayerID, Boxes              string
}

// markDamaged makes its card fail.
func (row *resultRow) markDamaged(why error) { row.Boxes = why.Error() }

// addResults passes over a game that has been reopened, or given other rules, since it was listed.
// The seats alone tell the first, which spares reading the long rows of games that have turns.
func (s Scope) addResults(
	ctx context.Context, games map[int64]*stats.Game, page []int64, rules *scoring.Rules, withCards clause.Expr,
) error {
	needed := gorm.Expr("game_seq, player_id, total")
	if withCards.SQL != noCards.SQL {
		needed = gorm.Expr("?, yahtzee_bonus, CASE WHEN ? THEN boxes ELSE '' END AS boxes", needed, withCards)
	}
	seats, err := query(ctx, s, func(tx *txn) ([]resultRow, error) {
		stayed := tx.Table("seats").Select("?", needed).Where("game_seq IN ? AND NOT has_left", page).
			Where("CASE entry WHEN ? THEN boxes <> '' ELSE (SELECT rules FROM games WHERE seq = game_seq) = ? END",
				scoring.FromDice, rules.ID)
		return findEvenDamaged(tx, stayed.Order("game_seq, seat"), 4*len(page), (*resultRow).markDamaged), nil
	})
	for len(seats) > 0 {
		game, count := games[seats[0].GameSeq], 1
		for count < len(seats) && seats[count].GameSeq == seats[0].GameSeq {
			count++
		}
		var fault error
		if game.Results, fault = resultsOf(seats[:count], rules); fault != nil {
			s.passOver(damaged(game.ID, fault))
		}
		seats = seats[count:]
	}
	return err
}

func resultsOf(seats []resultRow, rules *scoring.Rules) ([]stats.Result, error) {
	results := make([]stats.Result, len(seats))
	for i, seat := range seats {
		results[i] = stats.Result{Player: seat.PlayerID, Total: int(seat.Total)}
		if seat.Boxes != "" {
			card, err := seatRow{Boxes: seat.Boxes, YahtzeeBonus: int(seat.YahtzeeBonus)}.fill(rules.CardToCopy())
			if err != nil {
				return nil, err
			}
			results[i].Card = &card
		}
	}
	return results, nil
}

// nameResults comes last, so that a merge which fell between two pages counts for all of them.
func (s Scope) nameResults(ctx context.Context, games []stats.Game) error {
	rows, err := s.playerRows(ctx)
	players := make(map[string]*domain.Player, len(rows))
	for i := range rows {
		players[rows[i].ID] = &rows[i]
	}
	for _, row := range rows {
		players[row.ID] = players[row.LeadsTo()]
	}
	for _, game := range games {
		for i, result := range game.Results {
			if player := players[result.Player]; player != nil { // or else erased meanwhile
				game.Results[i].Player, game.Results[i].Name = player.ID, player.Name
			}
		}
	}
	return err
}

// Tag gathers some games. Those that are deleted do not count.
type Tag struct {
	TagKey string
	// Tag is spelled as in its first game.
	Tag   string
	Games int
	// FirstOn and LastOn are empty if none of its games has a day.
	FirstOn, LastOn domain.Day
}

// Tags lists the household's tags, the one with the latest game first.
func (s Scope) Tags(ctx context.Context) ([]Tag, error) {
	tags, err := list[Tag](ctx, s, func(tx *txn) *gorm.DB {
		grouped := tx.own().Model(&gameRow{}).Where(hasTag).Where("status <> ?", domain.StatusDeleted).Group("tag_key").
			Select(`tag_key, MIN(seq) AS first_seq, COUNT(*) AS games,
				COALESCE(MIN(NULLIF(played_on, '')), '') AS first_on, MAX(played_on) AS last_on`)
		return tx.Table("(?) AS tags", grouped).Select("tags.*, (SELECT tag FROM games WHERE seq = first_seq) AS tag")
	})
	slices.SortFunc(tags, func(a, b Tag) int {
		return cmp.Or(cmp.Compare(b.LastOn, a.LastOn), strings.Compare(a.TagKey, b.TagKey))
	})
	return tags, err
}
