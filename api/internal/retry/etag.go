package retry

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"
)

// SetETag tags a reply with a game's version.
func SetETag(c echo.Context, version int) {
	c.Response().Header().Set(HeaderETag, `"`+strconv.Itoa(version)+`"`)
}

// ClientHas reports whether a request's If-None-Match names a version.
func ClientHas(request *http.Request, version int) bool {
	return entityTags(request.Header.Values(HeaderIfNoneMatch)).match(version)
}

// entityTags are the lines of an If-Match or If-None-Match.
type entityTags []string

// match accepts weak tags, which a proxy that compresses makes of ours.
func (lines entityTags) match(version int) bool {
	for tag := range strings.SplitSeq(strings.Join(lines, ","), ",") {
		tag = unquote(strings.TrimPrefix(strings.TrimSpace(tag), "W/"))
		if tag == "*" || tag == strconv.Itoa(version) {
			return true
		}
	}
	return false
}
