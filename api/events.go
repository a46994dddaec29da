package api

import "dicepad/api/internal/reply"

// @Summary     Follow a game live
// @Description Server-sent events named game, with the whole game as data and its version as id: one at once,
// @Description then one after each change. A slow reader may miss versions, but always gets the newest.
// @Description The stream ends after a game whose status is deleted. A comment every 15 s keeps it open.
// @Description It also ends when its key is revoked or expires, its game is erased with an import, or it makes room
// @Description for another key's. Connecting again then gets 401, 404 or 429.
// @ID      streamEvents
// @Produce text/event-stream
// @Param   id path string true "The game's id"
// @Success 200 {object} reply.GameEvent "The stream"
// @Router  /api/v1/games/{id}/events [get]
func (s *Server) streamEvents(c *call) error { return s.streams.ServeGame(c, c.caller, c.param("id")) }

// @Summary     Follow every game that the key reaches
// @Description Server-sent events: ready on connecting; game, with the whole game, after each change to one, its
// @Description creation included; and refresh when much changed at once, or players or rule sets did, or the reader
// @Description fell 256 events behind. After ready or refresh, read again what you show.
// @Description A comment every 15 s keeps it open.
// @ID      streamHousehold
// @Produce text/event-stream
// @Param   me query bool false "Put what GET /me gives into ready, which saves that request"
// @Success 200 {object} reply.HouseholdEvent "The stream"
// @Router  /api/v1/events [get]
func (s *Server) streamHousehold(c *call) error {
	var ready reply.Ready
	withMe, err := c.query.Flag("me")
	if withMe {
		ready.Me, err = whoIsCalling(c)
	}
	if err != nil {
		return err
	}
	return s.streams.ServeHousehold(c, c.caller, ready)
}
