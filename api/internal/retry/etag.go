package retry

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
)

// SetETag tags a reply with a game's version.
func SetETag(c echo.Context, version int) {
	c.Response().Header().Set(HeaderETag, `"`+strconv.Itoa(version)+`"`)
}

// ClientHas reports whether a request's If-None-Match names an ETag, given without its quotes.
func ClientHas(request *http.Request, tag string) bool {
	return entityTags(request.Header.Values(HeaderIfNoneMatch)).have(tag)
}

// entityTags are the lines of an If-Match or If-None-Match.
type entityTags []string

func (lines entityTags) match(version int) bool { return lines.have(strconv.Itoa(version)) }

// have accepts what a proxy that compresses makes of our "7": nginx's W/"7", Caddy's "7-gzip" and "7-zstd".
func (lines entityTags) have(ours string) bool {
	for tag := range strings.SplitSeq(strings.Join(lines, ","), ",") {
		tag = unquote(strings.TrimPrefix(strings.TrimSpace(tag), "W/"))
		bare, coding, _ := strings.Cut(tag, "-")
		if tag == "*" || tag == ours || bare == ours && slices.Contains(contentCodings, coding) {
			return true
		}
	}
	return false
}

var contentCodings = []string{"gzip", "zstd", "br", "deflate"}
