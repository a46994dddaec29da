package api

import "net/http"

const v1 = "/api/v1"

type route struct {
	method string
	path   string
	need   need
	handle func(*call) error
	query  string // the parameters that it takes, between spaces
}

func (s *Server) routes() []route {
	const get, post, put, patch, del = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete
	const game = v1 + "/games/:id"
	return []route{
		{post, v1 + "/games", play, retryable(createGame, created), ""},
		{get, v1 + "/games", watch, listGames, "status player rules from to updated_since limit cursor"},
		{get, game, watchGame, getGame, ""},
		{patch, game, playGame, retryable(updateGame, changed), ""},
		{del, game, owner, retryable(deleteGame, gone), ""},
		{post, game + "/restore", owner, retryable(restoreGame, changed), ""},
		{get, game + "/events", watchGame, s.streamEvents, "key"},
		{get, game + "/options", watchGame, getOptions, "dice player advice"},
		{get, game + "/review", watchGame, getReview, ""},
		{post, game + "/turns", playGame, retryable(playTurn, scored), ""},
		{get, game + "/turns", watchGame, listTurns, "limit cursor"},
		{get, game + "/turns/:turn", watchGame, getTurn, ""},
		{patch, game + "/turns/:turn", playGame, retryable(correctTurn, changed), ""},
		{del, game + "/turns/:turn", playGame, retryable(undoTurn, changed), ""},
		{post, game + "/players", play, retryable(joinGame, created), ""},
		{patch, game + "/players/:player", playGame, retryable(changeSeat, changed), ""},
		{del, game + "/players/:player", playGame, retryable(removeSeat, changed), ""},

		{post, v1 + "/options", anyone, computeOptions, ""},
		{get, v1 + "/rules", anyone, listRules, "limit cursor"},

		{get, v1 + "/players", watch, listPlayers, "limit cursor"},
		{post, v1 + "/players", play, createPlayer, ""},
		{get, v1 + "/players/:player", watch, getPlayer, ""},
		{patch, v1 + "/players/:player", owner, renamePlayer, ""},
		{del, v1 + "/players/:player", owner, deletePlayer, ""},
		{post, v1 + "/players/:player/merge", owner, mergePlayer, ""},
		{get, v1 + "/players/:player/stats", watch, getStats, "rules from to"},
		{get, v1 + "/leaderboard", watch, getLeaderboard, "rules from to limit cursor"},
		{get, v1 + "/records", watch, listRecords, "rules from to limit cursor"},
		{get, v1 + "/nights", watch, listNights, "rules from to limit cursor"},
		{post, v1 + "/past-games", owner, retryable(createPastGame, created), ""},
		{put, v1 + "/past-games/:id", owner, retryable(replacePastGame, changed), ""},
		{post, v1 + "/imports", owner, s.importFile, "dry_run skip_invalid date_order rules"},
		{del, v1 + "/imports/:id", owner, deleteImport, ""},
		{get, v1 + "/export", owner, s.export, "format"},

		{get, v1 + "/me", anyKey, getMe, ""},
		{patch, v1 + "/household", owner, updateHousehold, ""},
		{del, v1 + "/household", owner, deleteHousehold, "confirm"},
		{post, v1 + "/households", anyone, s.signUp, ""},
		{post, v1 + "/keys", play, s.createKey, ""},
		{get, v1 + "/keys", owner, listKeys, "limit cursor"},
		{del, v1 + "/keys/:id", owner, revokeKey, ""},

		{get, "/metrics", homeOwner, s.metrics.serve, ""},
		{get, "/healthz", anyone, s.health, ""},
		{get, "/swagger.json", anyone, serveDocument(swaggerDocument), anyQuery},
		{get, "/openapi.json", anyone, serveDocument(openAPIDocument), anyQuery},
		{get, "/", anyone, servePad, anyQuery},
		{get, "/pad/*", anyone, servePad, anyQuery},
		{get, "/docs", anyone, serveDocsPage, anyQuery},
		{get, "/docs/*", anyone, serveDocsFile, anyQuery},
	}
}
