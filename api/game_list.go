package api

import (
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
// @ID      listGames
// @Tags    games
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
	view, err := parseView(c.query.Get("view"))
	if err != nil {
		return err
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
	if filter.Filter, err = c.filter(); err != nil {
		return filter, err
	}
	if filter.Search = c.query.Get("q"); c.query.Get("player") != "" {
		filter.With = append(filter.With, c.query.Get("player"))
	}
	if filter.Status, err = web.Param(c.query, "status", parseStatus); err != nil {
		return filter, err
	}
	if c.query.Has("client_id") { // an empty one must not quietly find every game
		if filter.ClientID, err = domain.ParseClientID(c.query.Get("client_id")); err != nil {
			return filter, err
		}
	}
	filter.IDs = c.query.Values["id"]
	if len(filter.IDs) > mostIDs || slices.ContainsFunc(filter.IDs, func(id string) bool { return !domain.IsID(id) }) {
		return filter, problem.Invalid.New("list.ids", mostIDs)
	}
	if filter.Undated, err = c.query.Flag("undated"); err != nil {
		return filter, err
	}
	filter.UpdatedSince, err = web.Param(c.query, "updated_since", web.ParseStorableTime)
	return filter, err
}

func (c *call) filter() (filter models.Filter, err error) {
	if filter.Rules, err = web.Param(c.query, "rules", c.rules); err != nil {
		return filter, err
	}
	if filter.From, err = web.Param(c.query, "from", domain.ParseDay); err != nil {
		return filter, err
	}
	if filter.Tag, err = web.Param(c.query, "tag", domain.CleanName); err != nil {
		return filter, err
	}
	filter.With = slices.DeleteFunc(slices.Clone(c.query.Values["with"]), func(player string) bool {
		return player == ""
	})
	if len(filter.With) > scoring.MaxSeats {
		return filter, problem.Invalid.New("list.with", scoring.MaxSeats)
	}
	filter.To, err = web.Param(c.query, "to", domain.ParseDay)
	return filter, err
}

func parseView(text string) (func(*domain.Game) reply.Game, error) {
	switch text {
	case "":
		return reply.NewGame, nil
	case "full":
		return reply.NewFullGame, nil
	case "summary":
		return reply.NewSummary, nil
	default:
		return nil, problem.Invalid.New("list.view", text)
	}
}

var statuses = []scoring.Status{scoring.InProgress, scoring.Finished, scoring.Abandoned, domain.StatusDeleted}

func parseStatus(text string) (scoring.Status, error) {
	status := scoring.Status(text)
	if !slices.Contains(statuses, status) {
		return "", problem.Invalid.New("list.status", text)
	}
	return status, nil
}
