package api

import (
	"context"
	"net/http"
	"strconv"
	"sync"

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

// awaitTurn waits for the household's turn at a job. The turn also ends
// when the reply begins, so a client that is slow to read holds nobody up.
func (c *call) awaitTurn(job models.Job) (leave func(), err error) {
	if leave, err = c.data.AwaitTurn(c.ctx(), job); err == nil {
		leave = sync.OnceFunc(leave)
		c.Response().Before(leave)
	}
	return leave, err
}

// large is the handler of a page that may take long to encode.
func large(handle func(*call) error) func(*call) error {
	return func(c *call) error {
		leave, err := c.awaitTurn(models.Listing)
		if err != nil {
			return err
		}
		defer leave()
		return handle(c)
	}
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
