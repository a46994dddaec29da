package api

import (
	"context"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/access"
	"dicepad/api/internal/body"
	"dicepad/api/internal/query"
	"dicepad/api/internal/reply"
	"dicepad/api/internal/retry"
	"dicepad/models"
)

// call is a request on its way through a handler.
type call struct {
	echo.Context
	caller access.Caller
	data   models.Scope // the caller's household
	query  query.Query
	body   body.Body
}

func (c *call) ctx() context.Context { return c.Request().Context() }

func (c *call) param(name string) string { return query.PathParam(c, name) }

func (c *call) reply(status int, body any) error {
	return reply.Send(c, status, echo.MIMEApplicationJSON, body)
}

// replyUnless answers 200, unless making the body failed.
func (c *call) replyUnless(err error, body any) error {
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, body)
}

// replyNothing answers with the outcome of a models call that has no result.
func (c *call) replyNothing(err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// replyAbout answers a read whose body follows from the game alone, so that the game's ETag serves for it.
func (c *call) replyAbout(game *models.Game, body any) error {
	retry.SetETag(c, game.Version)
	if retry.ClientHas(c.Request(), strconv.Itoa(game.Version)) {
		return c.NoContent(http.StatusNotModified)
	}
	return c.reply(http.StatusOK, body)
}
