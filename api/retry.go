package api

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"dicepad/models"
)

const (
	headerIdempotencyKey = "Idempotency-Key"
	headerReplayed       = "Idempotent-Replayed"
	headerETag           = "ETag"
	headerIfMatch        = "If-Match"
	headerIfNoneMatch    = "If-None-Match"

	maxIdempotencyKeyBytes = 255
)

// An answer sends the reply to a write. A repeat of the write gets the same one.
type answer func(*call, *models.Receipt) error

func changed(c *call, r *models.Receipt) error { return c.replyGame(http.StatusOK, r.Game) }

func gone(c *call, _ *models.Receipt) error { return c.NoContent(http.StatusNoContent) }

func created(c *call, r *models.Receipt) error {
	c.Response().Header().Set(echo.HeaderLocation, v1+"/games/"+r.Game.ID)
	return c.replyGame(http.StatusCreated, r.Game)
}

func scored(c *call, r *models.Receipt) error {
	c.Response().Header().Set(echo.HeaderLocation, fmt.Sprintf("%s/games/%s/turns/%d", v1, r.Game.ID, r.Turn))
	return c.replyGame(http.StatusCreated, r.Game)
}

// retryable makes a write to a game honour Idempotency-Key and If-Match.
func retryable(write func(*call) (*models.Game, error), answer answer) func(*call) error {
	return func(c *call) error {
		attempt, err := c.attempt()
		if err != nil {
			return err
		}
		c.data = c.data.Attempting(attempt)
		game, refusal := write(c)
		if refusal == nil {
			return answer(c, game.Receipt())
		}

		// A repeat is always refused, if only for its key. What the key says comes before any other reason.
		first, err := c.data.Repeat(c.ctx())
		if err != nil {
			return err
		}
		if first == nil {
			return refusal
		}
		c.Response().Header().Set(headerReplayed, "true")
		return answer(c, first)
	}
}

func (c *call) attempt() (attempt models.Attempt, err error) {
	request := c.Request()
	if tags := request.Header.Values(headerIfMatch); len(tags) > 0 {
		attempt.Expects = func(version int) bool { return matchesVersion(tags, version) }
	}
	keys := request.Header.Values(headerIdempotencyKey)
	if len(keys) == 0 {
		return attempt, nil
	}
	attempt.Key = unquote(keys[0])
	if len(keys) > 1 || attempt.Key == "" || len(attempt.Key) > maxIdempotencyKeyBytes {
		return attempt, invalid("Send one Idempotency-Key, of 1 to %d bytes.", maxIdempotencyKeyBytes)
	}
	body, err := c.readBody()
	attempt.Request = fmt.Appendf(nil, "%s %q %s", request.Method, request.URL.Path, canonical(body))
	return attempt, err
}

// canonical is the same for bodies that differ only in order, spacing or nulls, as a retry that is encoded afresh may.
// Its hash is stored, so a change to it would refuse the retries that span an upgrade.
func canonical(body []byte) []byte {
	var value any
	if json.Unmarshal(body, &value) != nil {
		return body
	}
	dropNulls(value)
	encoded, _ := json.Marshal(value, json.Deterministic(true)) // it was JSON a moment ago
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
			if dropNulls(field); field == nil {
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
