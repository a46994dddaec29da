package access

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"dicepad/api/internal/web"
)

// guardOrigins returns what refuses a browser's write from another origin, or nil if every origin is welcome.
func guardOrigins(settings Settings) (*http.CrossOriginProtection, error) {
	if slices.Contains(settings.CORSOrigins, "*") {
		return nil, nil
	}
	guard := http.NewCrossOriginProtection()
	trusted := settings.CORSOrigins
	if settings.PublicURL != "" { // a proxy may send a Host of its own
		trusted = append(slices.Clip(trusted), settings.PublicURL)
	}
	for _, origin := range trusted {
		if err := guard.AddTrustedOrigin(origin); err != nil {
			return nil, fmt.Errorf("cannot trust an origin: %w", err)
		}
	}
	return guard, nil
}

// AllowOrigins answers the CORS questions of pages from the origins given.
func AllowOrigins(origins []string) echo.MiddlewareFunc {
	return middleware.CORSWithConfig(middleware.CORSConfig{
		AllowOrigins: origins,
		AllowHeaders: []string{
			echo.HeaderAuthorization, echo.HeaderContentType,
			web.HeaderKey, web.HeaderIfMatch, web.HeaderIfNoneMatch, "Last-Event-ID",
		},
		ExposeHeaders: []string{
			web.HeaderETag, echo.HeaderLocation, web.HeaderReplayed,
			echo.HeaderRetryAfter, echo.HeaderContentDisposition,
		},
		MaxAge: 3600,
	})
}
