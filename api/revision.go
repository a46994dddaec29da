package api

import (
	"cmp"
	"math"
	"strconv"

	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/scoring/problem"
)

// @Summary     List what was overwritten in a game, newest first
// @Description A write that takes away or replaces a result first keeps the game as it was. A new turn does not.
// @Description A game keeps its newest 100, and always the first in which it was finished.
// @ID      listRevisions
// @Param   id path string true "The game's id"
// @Success 200 {object} reply.List[reply.Revision]
// @Router  /api/v1/games/{id}/revisions [get]
func listRevisions(c *call) error {
	page, err := web.ReadPage(c.query, "revisions")
	if err != nil {
		return err
	}
	before, err := strconv.Atoi(cmp.Or(page.After, strconv.Itoa(math.MaxInt32)))
	if err != nil {
		return web.BadCursor()
	}
	revisions, err := c.data.Revisions(c.ctx(), c.param("id"), before, page.Limit+1)
	list := reply.List[reply.Revision]{Items: reply.Each(revisions, reply.NewRevision)}
	if len(revisions) > page.Limit {
		list.Items = list.Items[:page.Limit]
		list.NextCursor = page.Cursor(strconv.Itoa(revisions[page.Limit-1].Version))
	}
	return c.replyUnless(err, list)
}

// @Summary     Put a game back as it was
// @Description All but next_game and client_id is as it was then, under a new version. What it replaces is kept too.
// @Description A merged player becomes the heir, and a deleted one is made again. If someone would sit twice, it is a
// @Description conflict. It needs the role that making those changes would.
// @Description A tied key cannot move a card, or bring back a player who has no seat now. Only an owner restores a
// @Description past game, whose rule set is made again if it was deleted.
// @ID      restoreRevision
// @Param   id path string true "The game's id"
// @Param   version path int true "The revision's version"
// @Success 200 {object} reply.Game
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/games/{id}/revisions/{version}/restore [post]
func restoreRevision(c *call) (*models.Receipt, error) {
	if err := c.body.CheckEmpty(); err != nil {
		return nil, err
	}
	version, err := strconv.Atoi(c.param("version"))
	if err != nil {
		return nil, problem.NotFound.New("revision.not_found", c.param("version"))
	}
	return c.data.RestoreRevision(c.param("id"), version)
}
