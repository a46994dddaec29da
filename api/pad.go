package api

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/pad"
)

func servePad(c *call) error {
	if !pad.Serve(c.Response(), c.Request(), cmp.Or(c.param("*"), "index.html")) {
		return echo.ErrNotFound
	}
	return nil
}
