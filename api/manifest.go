package api

import "dicepad/api/internal/reply"

// @Summary     List the id and the version of every game that is not deleted, in one reply
// @Description To keep a copy, drop the games that are missing here, and fetch those whose version differs.
// @ID      getManifest
// @Tags    games
// @Success 200 {object} reply.Manifest
// @Router  /api/v1/manifest [get]
func getManifest(c *call) error {
	games, err := c.data.Manifest(c.ctx())
	return c.replyUnless(err, reply.NewManifest(games))
}
