package api

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/formats/archive"
	"dicepad/api/internal/formats/sheet"
	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// @Summary     Download the household's history
// @Description JSON holds everything but keys and revisions. CSV holds the finished games, with a row for each
// @Description player in each.
// @Description Each game is whole, but may be from any moment of the download. Players keep the names that they had
// @Description when it began, and a newcomer who takes one of those is written as Ann (2). A damaged game is left out,
// @Description and its id is listed in damaged.
// @ID      exportHistory
// @Produce json,text/csv
// @Param   format query string false "The kind of file" Enums(json, csv) default(json)
// @Success 200 {file} file "The file, which POST /imports takes back"
// @Router  /api/v1/export [get]
func (s *Server) export(c *call) error {
	name := "dicepad-" + s.store.Now().Format(time.DateOnly)
	switch format := cmp.Or(c.query.Get("format"), "json"); format {
	case "json":
		state, err := c.data.State(c.ctx())
		if err != nil {
			return err
		}
		if web.SetETag(c, web.Digest(append(state, s.config.Version...))); web.ClientHasIt(c) {
			return c.NoContent(http.StatusNotModified)
		}
		return web.SendFile(c, name+".json", echo.MIMEApplicationJSON, c.writeArchive)
	case "csv":
		return web.SendFile(c, name+".csv", "text/csv; charset=utf-8", c.writeSheet)
	default:
		return problem.Invalid.New("export.format", format)
	}
}

func (c *call) writeSheet(out io.Writer) error {
	played, err := c.data.PlayedRules(c.ctx())
	tags, tagsErr := c.data.Tags(c.ctx())
	if err := cmp.Or(err, tagsErr); err != nil {
		return err
	}
	rules := reply.Each(played, func(p models.PlayedRules) *scoring.Rules { return p.Rules })
	return sheet.Write(out, rules, len(tags) > 0, c.data.Export().Games(c.ctx()))
}

func (c *call) writeArchive(out io.Writer) (err error) {
	export := c.data.Export()
	contents := archive.Contents{
		Games:   export.Games(c.ctx()),
		Damaged: export.Damaged,
		Players: func() ([]domain.PlayerRecord, error) { return export.Players(c.ctx()) },
	}
	if contents.Household, err = c.data.Household(c.ctx()); err != nil {
		return err
	}
	if contents.Rules, err = c.data.HouseRules(c.ctx()); err != nil {
		return err
	}
	return archive.Write(out, contents)
}

// @Summary     Download one finished game, for a guest to import at home
// @Description It has the players' present names and the rule set, and nothing else of the household.
// @ID      exportGame
// @Param   id path string true "The game's id"
// @Success 200 {file} file "A dicepad export, which POST /imports takes"
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/export [get]
func exportGame(c *call) error {
	game, players, err := c.data.ExportGame(c.ctx(), c.param("id"))
	if err != nil {
		return err
	}
	if game.Status() != scoring.Finished {
		return problem.Conflict.New("export.not_finished")
	}
	base := game.Rules.ID
	for domain.IsRulesID(base) {
		set, err := c.data.RuleSet(c.ctx(), base)
		if err != nil {
			return err
		}
		base = set.Base
	}
	var file bytes.Buffer
	if err := archive.Write(&file, archive.ForAGuest(*game, players, base)); err != nil {
		return err
	}
	web.NameFile(c, "dicepad-"+game.ID+".json")
	return web.SendBytes(c, http.StatusOK, echo.MIMEApplicationJSON, file.Bytes())
}
