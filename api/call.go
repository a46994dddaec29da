package api

import (
	"cmp"
	"context"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/access"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/models/domain"
)

// call is a request on its way through a handler.
type call struct {
	echo.Context
	caller access.Caller
	data   models.Scope // the caller's household
	query  web.Query
	body   web.Body
}

func (c *call) ctx() context.Context { return c.Request().Context() }

func (c *call) param(name string) string { return web.PathParam(c, name) }

func (c *call) reply(status int, body any) error {
	return web.SendJSON(c, status, echo.MIMEApplicationJSON, body)
}

// withBody wraps a handler that takes the request's JSON.
func withBody[Request any](handle func(*call, Request) error) func(*call) error {
	return func(c *call) error {
		var request Request
		if err := c.body.Bind(&request); err != nil {
			return err
		}
		return handle(c, request)
	}
}

// replyUnless answers 200, unless making the body failed.
func (c *call) replyUnless(err error, body any) error {
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, body)
}

// replyPage answers with the page that the query asks for, of a list that is at hand whole, unless reading that failed.
func replyPage[T, Reply any, Rank cmp.Ordered](
	c *call, err error, list string, items []T, mark web.Mark[T, Rank], describe func(T) Reply,
) error {
	if err != nil {
		return err
	}
	page, err := web.CutPage(c.query, list, items, mark, describe)
	return c.replyUnless(err, page)
}

// awaitShare waits until the household may do a job. The job also ends
// when the reply begins, so a client that is slow to read holds nobody up.
func (c *call) awaitShare(job models.Job) (leave func(), err error) {
	if leave, err = c.data.AwaitShare(c.ctx(), job); err == nil {
		leave = sync.OnceFunc(leave)
		c.Response().Before(leave)
	}
	return leave, err
}

// listing wraps a handler that goes through a history, of which a household runs one at a time.
func listing(handle func(*call) error) func(*call) error {
	return func(c *call) error {
		leave, err := c.awaitShare(models.Listing)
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

// replyAbout is replyUnless for a body that follows from the game alone, so that the game's ETag serves for it.
func (c *call) replyAbout(game *domain.Game, err error, body any) error {
	web.SetETag(c, game.Version)
	return c.replyUnless(err, body)
}
