package api

import (
	"cmp"
	"net/http"
	"slices"

	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

const (
	mostIDs = 200
	// mostTurnsOnAPage come to some 6 MB, and let 200 games of Triple Yahtzee for four through.
	mostTurnsOnAPage = 32_000
)

// @Summary List games, newest first
// @Description With view=full, a page ends before it passes 32,000 turns.
// @ID      listGames
// @Param   id query []string false "Only these games, up to 200. One page then holds them all" collectionFormat(multi)
// @Param   status query string false "The default is all but deleted" Enums(in_progress, finished, abandoned, deleted)
// @Param   player query string false "An id or a name"
// @Param   rules query string false "The id of a rule set"
// @Param   updated_since query string false "Games changed in or after this second, deleted ones too" Format(date-time)
// @Param   q query string false "Words in the name, note, tag or a player's name, whatever their case and accents"
// @Param   client_id query string false "The app's own name for a game"
// @Param   undated query bool false "Only the games that have no day"
// @Param   view query string false "full adds turns and may cut a page; summary has no cards" Enums(full, summary)
// @Success 200 {object} reply.GameList
// @Router  /api/v1/games [get]
func listGames(c *call) error {
	filter, err := c.gameFilter()
	if err != nil {
		return err
	}
	view, known := views[c.query.Get("view")]
	if !known {
		return problem.Invalid.New("list.view", c.query.Get("view"))
	}
	wanted, err := web.ReadPage(c.query, "games")
	if err != nil {
		return err
	}
	after, ok := models.ParsePlace(wanted.After)
	if !ok {
		return web.BadCursor()
	}
	size := models.PageSize{Games: wanted.Limit}
	if c.query.Get("limit") == "" {
		size.Games = max(size.Games, len(filter.IDs))
	}
	if c.query.Get("view") == "full" {
		size.Turns = mostTurnsOnAPage
	}
	found, err := c.data.Games(c.ctx(), filter, after, size)
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, reply.GameList{
		Items: reply.Each(found.Games, view), NextCursor: wanted.Cursor(found.End.String()), Damaged: found.Damaged,
	})
}

func (c *call) gameFilter() (filter models.GameFilter, err error) {
	filter.Filter, err = c.filter()
	if err := cmp.Or(err, web.Param(&filter.Status, c.query, "status", parseStatus)); err != nil {
		return filter, err
	}
	filter.Search, filter.With = c.query.Get("q"), append(filter.With, c.query.All("player")...)
	if c.query.Has("client_id") { // an empty one must not quietly find every game
		if filter.ClientID, err = domain.ParseClientID(c.query.Get("client_id")); err != nil {
			return filter, err
		}
	}
	filter.IDs = c.query.Values["id"]
	if len(filter.IDs) > mostIDs || slices.ContainsFunc(filter.IDs, func(id string) bool { return !domain.IsID(id) }) {
		return filter, problem.Invalid.New("list.ids", mostIDs)
	}
	filter.Undated, err = c.query.Flag("undated")
	err = cmp.Or(err, web.Param(&filter.UpdatedSince, c.query, "updated_since", web.ParseStorableTime))
	return filter, err
}

func (c *call) filter() (filter models.Filter, err error) {
	var tooMany error
	if filter.With = c.query.All("with"); len(filter.With) > scoring.MaxSeats {
		tooMany = problem.Invalid.New("list.with", scoring.MaxSeats)
	}
	err = cmp.Or(
		web.Param(&filter.Rules, c.query, "rules", c.rules),
		web.Param(&filter.From, c.query, "from", domain.ParseDay),
		web.Param(&filter.Tag, c.query, "tag", domain.CleanName),
		tooMany,
		web.Param(&filter.To, c.query, "to", domain.ParseDay),
	)
	return filter, err
}

var views = map[string]func(*domain.Game) reply.Game{
	"": reply.NewGame, "full": reply.NewFullGame, "summary": reply.NewSummary,
}

func parseStatus(text string) (scoring.Status, error) {
	switch status := scoring.Status(text); status {
	case scoring.InProgress, scoring.Finished, scoring.Abandoned, domain.StatusDeleted:
		return status, nil
	default:
		return "", problem.Invalid.New("list.status", text)
	}
}

// @Summary     List the id and the version of every game that is not deleted, in one reply
// @Description To keep a copy, drop the games that are missing here, and fetch those whose version differs.
// @ID      getManifest
// @Success 200 {object} reply.Manifest
// @Router  /api/v1/manifest [get]
func getManifest(c *call) error {
	games, err := c.data.Manifest(c.ctx())
	return c.replyUnless(err, reply.NewManifest(games))
}
