package web

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"dicepad/models"
	"dicepad/scoring/problem"
)

// The headers of retries.
const (
	HeaderKey         = "Idempotency-Key"
	HeaderReplayed    = "Idempotent-Replayed"
	HeaderETag        = "ETag"
	HeaderIfMatch     = "If-Match"
	HeaderIfNoneMatch = "If-None-Match"
)

const maxKeyBytes = 255

// ReadAttempt reads a write's Idempotency-Key and If-Match.
func ReadAttempt(request *http.Request, sent *Body) (attempt models.Attempt, err error) {
	if tags := request.Header.Values(HeaderIfMatch); len(tags) > 0 {
		attempt.Expects = entityTags(tags).match
	}
	keys := request.Header.Values(HeaderKey)
	if len(keys) == 0 {
		return attempt, nil
	}
	attempt.Key = unquote(keys[0])
	if len(keys) > 1 || attempt.Key == "" || len(attempt.Key) > maxKeyBytes {
		return attempt, problem.Invalid.New("retry.key", maxKeyBytes)
	}
	data, err := sent.Bytes()
	attempt.Request = fmt.Appendf(nil, "%s %q %s", request.Method, request.URL.Path, canonical(data))
	return attempt, err
}

// canonical is the same for bodies that differ only in order, spacing or nulls, as a retry that is encoded afresh may.
// Its hash is stored, so a change to it would refuse the retries that span an upgrade.
func canonical(data []byte) []byte {
	var value any
	if json.Unmarshal(data, &value) != nil {
		return data
	}
	dropNulls(value)
	encoded, _ := json.Marshal(&value, json.Deterministic(true)) // it was JSON a moment ago
	return encoded
}

func dropNulls(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	case map[string]any:
		for name, field := range value {
			dropNulls(field)
			if field == nil {
				delete(value, name)
			}
		}
	}
}

func unquote(text string) string {
	if bare, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return bare
	}
	return text
}

// SetETag tags a reply with a game's version, or with a Digest.
func SetETag[Tag int | string](c echo.Context, tag Tag) {
	c.Response().Header().Set(HeaderETag, fmt.Sprintf(`"%v"`, tag))
}

// Digest is a tag that differs whenever the content does.
func Digest(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }

// ClientHas reports whether a request's If-None-Match names an ETag, given without its quotes.
func ClientHas(request *http.Request, tag string) bool {
	return entityTags(request.Header.Values(HeaderIfNoneMatch)).have(tag)
}

// ClientHasIt is ClientHas for the ETag that the reply has been given.
func ClientHasIt(c echo.Context) bool {
	return ClientHas(c.Request(), unquote(c.Response().Header().Get(HeaderETag)))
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
