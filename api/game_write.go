package api

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// gameWrite is the handler of a write to a game. It honours Idempotency-Key and If-Match.
type gameWrite struct {
	write func(*call) (*models.Receipt, error)
	// answer sends the reply. A repeat of the write gets the same one.
	answer func(*call, *models.Receipt) error
}

// fromBody is withBody for a write to a game.
func fromBody[Request any](write func(*call, Request) (*models.Receipt, error)) func(*call) (*models.Receipt, error) {
	return func(c *call) (*models.Receipt, error) {
		var request Request
		if err := c.body.Bind(&request); err != nil {
			return nil, err
		}
		return write(c, request)
	}
}

func (w gameWrite) serve(c *call) error {
	attempt, err := web.ReadAttempt(c.Request(), &c.body)
	if err != nil {
		return err
	}
	c.data = c.data.Attempting(attempt)
	receipt, failure := w.write(c)
	if failure == nil {
		return w.answer(c, receipt)
	}
	// A repeat is always refused, if only for its key, and what the key says comes before any other reason.
	first, err := c.data.Repeat(c.ctx())
	if first == nil && err == nil && problem.CodeOf(failure) == problem.KeyReused {
		return w.serve(c) // the key was forgotten, for its age, just after it had stopped this write
	}
	if first == nil || err != nil {
		return cmp.Or(err, failure)
	}
	// A repeat of a rematch names another game than its path does, which the key may have lost since.
	if err := c.caller.CheckReaches(c.ctx(), first.Game.ID); err != nil {
		return err
	}
	c.Response().Header().Set(web.HeaderReplayed, "true")
	return w.answer(c, first)
}

func changed(c *call, r *models.Receipt) error { return c.replyGame(http.StatusOK, r.Game) }

func gone(c *call, _ *models.Receipt) error { return c.NoContent(http.StatusNoContent) }

func created(c *call, r *models.Receipt) error {
	c.Response().Header().Set(echo.HeaderLocation, v1+"/games/"+r.Game.ID)
	if r.Existed {
		return c.replyGame(http.StatusOK, r.Game)
	}
	return c.replyGame(http.StatusCreated, r.Game)
}

func scored(c *call, r *models.Receipt) error {
	c.Response().Header().Set(echo.HeaderLocation, fmt.Sprintf("%s/games/%s/turns/%d", v1, r.Game.ID, r.Turn))
	return c.replyGame(http.StatusCreated, r.Game)
}

func (c *call) replyGame(status int, game *domain.Game) error {
	web.SetETag(c, game.Version)
	return c.reply(status, reply.NewGame(game))
}
