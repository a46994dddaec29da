package api

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"dicepad/models"
	"dicepad/scoring"
)

type gameList list[gameReply] // @name GameList

// listGames godoc
//
// @Summary List games, newest first
// @ID      listGames
// @Tags    games
// @Param   status query string false "The default is all but deleted" Enums(in_progress, finished, abandoned, deleted)
// @Param   player query string false "An id or a name"
// @Param   rules query string false "Today yahtzee or yatzy"
// @Param   from query string false "The first day" Format(date)
// @Param   to query string false "The last day" Format(date)
// @Param   updated_since query string false "Games changed in or after this second, deleted ones too" Format(date-time)
// @Param   limit query int false "The size of a page" minimum(1) maximum(200) default(50)
// @Param   cursor query string false "The next_cursor of the page before"
// @Success 200 {object} gameList
// @Failure 401,403,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/games [get]
func listGames(c *call) error {
	filter, err := c.gameFilter()
	if err != nil {
		return err
	}
	page, err := c.page("games")
	if err != nil {
		return err
	}
	after, ok := models.ParsePlace(page.after)
	if !ok {
		return badCursor()
	}
	games, end, err := c.data.Games(c.ctx(), filter, after, page.limit)
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, gameList{Items: each(games, newGameReply), NextCursor: page.cursor(end.String())})
}

func (c *call) gameFilter() (filter models.GameFilter, err error) {
	filter.Player = c.query.Get("player")
	if filter.Filter, err = c.filter(); err != nil {
		return filter, err
	}
	if filter.Status, err = fromQuery(c, "status", parseStatus); err != nil {
		return filter, err
	}
	filter.UpdatedSince, err = fromQuery(c, "updated_since", parseTime)
	return filter, err
}

func (c *call) filter() (filter models.Filter, err error) {
	if filter.Rules, err = fromQuery(c, "rules", scoring.ParseRules); err != nil {
		return filter, err
	}
	if filter.From, err = fromQuery(c, "from", models.ParseDay); err != nil {
		return filter, err
	}
	filter.To, err = fromQuery(c, "to", models.ParseDay)
	return filter, err
}

func parseStatus(text string) (scoring.Status, error) {
	status := scoring.Status(text)
	if !slices.Contains([]scoring.Status{scoring.InProgress, scoring.Finished, scoring.Abandoned, models.StatusDeleted}, status) {
		return "", invalid("%.40q is not a status. Choose from: in_progress, finished, abandoned, deleted.", text)
	}
	return status, nil
}

func parseTime(text string) (time.Time, error) {
	// The + of an offset arrives as a space unless it was escaped.
	moment, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	if err != nil || moment.UTC().Year() > 9999 {
		return moment, invalid("%.40q is not a time. Write it as 2026-12-25T19:02:11Z.", text)
	}
	return moment, nil
}
