package openapi

import (
	"compress/gzip"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/swaggest/swgui/v5/static"
)

// swgui's own handler starts the page with an inline script, which docsPolicy forbids.
const (
	docsPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>dicepad API</title>
<link rel="icon" href="/docs/favicon-32x32.png">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="ui"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
`
	// Without validatorUrl, Swagger UI would send the document's address to a public service.
	docsScript = `SwaggerUIBundle({url: "/openapi.json", dom_id: "#ui", deepLinking: true, validatorUrl: null});`
	docsPolicy = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
)

// ServeUI sends one of Swagger UI's files. No name means its page.
func ServeUI(c echo.Context, name string) error {
	switch name {
	case "", "index.html":
		c.Response().Header().Set(echo.HeaderContentSecurityPolicy, docsPolicy)
		return c.HTML(http.StatusOK, docsPage)
	case "start.js":
		return c.Blob(http.StatusOK, "text/javascript", []byte(docsScript))
	case "swagger-ui-bundle.js":
		return serveUnpacked(c, name, "text/javascript; charset=utf-8")
	case "swagger-ui.css":
		return serveUnpacked(c, name, "text/css; charset=utf-8")
	case "favicon-32x32.png":
		return echo.StaticFileHandler(name, static.FS)(c)
	default:
		return echo.ErrNotFound
	}
}

// serveUnpacked sends a file that is embedded gzipped, to keep the binary small.
func serveUnpacked(c echo.Context, name, contentType string) error {
	packed, err := static.FS.Open(name + ".gz")
	if err != nil {
		return err
	}
	defer packed.Close()
	content, err := gzip.NewReader(packed)
	if err != nil {
		return err
	}
	return c.Stream(http.StatusOK, contentType, content)
}
