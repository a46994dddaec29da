package api

import (
	"cmp"
	"slices"
	"strconv"

	"dicepad/api/internal/language"
	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/scoring/problem"
	"dicepad/scoring/stats"
)

// figure is listing for a handler that takes a filter. It has one rule set, since their totals cannot be compared.
func figure(handle func(*call, models.Filter) error) func(*call) error {
	return listing(func(c *call) error {
		filter, err := c.filter()
		if err == nil && filter.Rules == nil {
			filter.Rules, err = c.data.UsualRules(c.ctx())
		}
		if err != nil {
			return err
		}
		return handle(c, filter)
	})
}

// @Summary Get a player's statistics, and how they fare against each other player
// @ID      getStats
// @Param   player path string true "An id or a name"
// @Success 200 {object} stats.Summary
// @Router  /api/v1/players/{player}/stats [get]
func getStats(c *call, filter models.Filter) error {
	summary, err := c.data.Summary(c.ctx(), c.param("player"), filter)
	return c.replyUnless(err, summary)
}

// @Summary Rank the players by wins, then by average
// @ID      getLeaderboard
// @Param   min_games query int false "Leaves out those who have played fewer" minimum(0)
// @Success 200 {object} reply.List[stats.Standing]
// @Router  /api/v1/leaderboard [get]
func getLeaderboard(c *call, filter models.Filter) error {
	var least int
	if err := web.Param(&least, c.query, "min_games", parseCount); err != nil {
		return err
	}
	games, err := c.data.Results(c.ctx(), filter)
	standings := slices.DeleteFunc(stats.Standings(games), func(s stats.Standing) bool { return s.Games < least })
	byWinsAndAverage := func(s stats.Standing) (float64, string) {
		const aboveAnyAverage = 1 << 21
		return -float64(s.Wins)*aboveAnyAverage - *s.Average, s.Player
	}
	return replyPage(c, err, "standings", standings, byWinsAndAverage, reply.AsItIs)
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		return 0, problem.Invalid.New("list.min_games", text)
	}
	return count, nil
}

// @Summary List the records, and who holds them
// @ID      listRecords
// @Success 200 {object} reply.List[stats.Record]
// @Router  /api/v1/records [get]
func listRecords(c *call, filter models.Filter) error {
	records, err := c.data.Records(c.ctx(), filter)
	byPlace := func(record stats.Record) (int, string) { // the list is always the same
		return 1 + slices.IndexFunc(records, func(other stats.Record) bool { return other.ID == record.ID }), ""
	}
	return replyPage(c, err, "records", records, byPlace, reply.AsItIs)
}

// @Summary List the days with finished games, newest first, each with its standings
// @ID      listNights
// @Success 200 {object} reply.List[reply.Night]
// @Router  /api/v1/nights [get]
func listNights(c *call, filter models.Filter) error {
	games, err := c.data.Results(c.ctx(), filter)
	byDay := func(night []stats.Game) (int, string) { return web.Backwards(night[0].PlayedOn), "" }
	return replyPage(c, err, "nights", stats.Nights(games), byDay, reply.NewNight)
}

// @Summary List the years with finished games, newest first, each with its standings
// @ID      listSeasons
// @Success 200 {object} reply.List[reply.Season]
// @Router  /api/v1/seasons [get]
func listSeasons(c *call, filter models.Filter) error {
	games, err := c.data.Results(c.ctx(), filter)
	byYear := func(season []stats.Game) (int, string) { return web.Backwards(season[0].PlayedOn[:len("2006")]), "" }
	return replyPage(c, err, "seasons", stats.Seasons(games), byYear, reply.NewSeason)
}

// @Summary List a player's results, newest first
// @ID      listScores
// @Param   player path string true "An id or a name"
// @Success 200 {object} reply.List[stats.Score]
// @Router  /api/v1/players/{player}/scores [get]
func listScores(c *call, filter models.Filter) error {
	scores, err := c.data.Scores(c.ctx(), c.param("player"), filter)
	byDay := func(s stats.Score) (int, string) { return web.Backwards(*cmp.Or(s.PlayedOn, new(""))), s.Game }
	return replyPage(c, err, "results", scores, byDay, reply.AsItIs)
}

// @Summary List the rule sets that have finished games, the most played first
// @ID      listPlayedRules
// @Success 200 {object} reply.List[reply.PlayedRules]
// @Router  /api/v1/played-rules [get]
func listPlayedRules(c *call) error {
	played, err := c.data.PlayedRules(c.ctx())
	slices.SortStableFunc(played, func(a, b models.PlayedRules) int { return b.Games - a.Games })
	byGames := func(p models.PlayedRules) (int, string) { return -p.Games, p.Rules.ID }
	return replyPage(c, err, "played", played, byGames, reply.NewPlayedRules)
}

// @Summary List the tags, the one with the latest game first
// @ID      listTags
// @Success 200 {object} reply.List[reply.Tag]
// @Router  /api/v1/tags [get]
func listTags(c *call) error {
	tags, err := c.data.Tags(c.ctx())
	byDay := func(tag models.Tag) (int, string) { return web.Backwards(string(tag.LastOn)), tag.TagKey }
	return replyPage(c, err, "tags", tags, byDay, reply.NewTag)
}

// @Summary     List what a finished game meant: records, personal bests, first wins, streaks and milestones
// @Description The game is held against the earlier ones under its rules. No other game or player is named.
// @Description A record is the household's highest total, and a personal_best a player's unless it is the record. Each
// @Description needs three earlier games. A first_win comes after at least one contested game, a win_streak from three
// @Description on, and a milestone at a player's 10th, 50th and every 100th game.
// @ID      listHighlights
// @Param   id path string true "The game's id"
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 200 {object} reply.List[reply.Highlight]
// @Router  /api/v1/games/{id}/highlights [get]
func listHighlights(c *call) error {
	highlights, err := c.data.Highlights(c.ctx(), c.param("id"))
	in := language.For(c)
	byName := func(h stats.Highlight) (int, string) { return 0, h.ID + h.Player }
	describe := func(h stats.Highlight) reply.Highlight {
		return reply.Highlight{Highlight: h, Detail: in.Say(h.Message)}
	}
	return replyPage(c, err, "highlights", highlights, byName, describe)
}
