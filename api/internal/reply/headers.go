package reply

import "github.com/labstack/echo/v4"

// CommonHeaders sets the headers that every reply has.
func CommonHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "private, no-cache")
		return next(c)
	}
}
