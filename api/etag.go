package api

import (
	"net/http"
	"strconv"
	"strings"

	"dicepad/models"
)

// matchesVersion reads If-Match or If-None-Match. It accepts weak tags, which a proxy that compresses makes of ours.
func matchesVersion(headers []string, version int) bool {
	for tag := range strings.SplitSeq(strings.Join(headers, ","), ",") {
		tag = unquote(strings.TrimPrefix(strings.TrimSpace(tag), "W/"))
		if tag == "*" || tag == strconv.Itoa(version) {
			return true
		}
	}
	return false
}

func (c *call) setETag(game *models.Game) {
	c.Response().Header().Set(headerETag, `"`+strconv.Itoa(game.Version)+`"`)
}

func (c *call) replyGame(status int, game *models.Game) error {
	c.setETag(game)
	return c.reply(status, newGameReply(game))
}

// replyAbout answers a read whose body follows from the game alone, so that the game's ETag serves for it.
func (c *call) replyAbout(game *models.Game, body any) error {
	c.setETag(game)
	if matchesVersion(c.Request().Header.Values(headerIfNoneMatch), game.Version) {
		return c.NoContent(http.StatusNotModified)
	}
	return c.reply(http.StatusOK, body)
}
