package api

import "net/http"

const v1 = "/api/v1"

type route struct {
	method string
	path   string
	handle func(*call) error
	query  string // the parameters that it takes, between spaces
}

func (s *Server) routes() []route {
	const get, post, patch, del = http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete
	const game = v1 + "/games/:id"
	return []route{
		{post, v1 + "/games", retryable(createGame, created), ""},
		{get, v1 + "/games", listGames, "status player rules from to updated_since limit cursor"},
		{get, game, getGame, ""},
		{patch, game, retryable(updateGame, changed), ""},
		{del, game, retryable(deleteGame, gone), ""},
		{post, game + "/restore", retryable(restoreGame, changed), ""},
		{get, game + "/events", s.streamEvents, ""},
		{get, game + "/options", getOptions, "dice player"},
		{post, game + "/turns", retryable(playTurn, scored), ""},
		{get, game + "/turns", listTurns, "limit cursor"},
		{get, game + "/turns/:turn", getTurn, ""},
		{patch, game + "/turns/:turn", retryable(correctTurn, changed), ""},
		{del, game + "/turns/:turn", retryable(undoTurn, changed), ""},
		{post, game + "/players", retryable(joinGame, created), ""},
		{patch, game + "/players/:player", retryable(changeSeat, changed), ""},
		{del, game + "/players/:player", retryable(removeSeat, changed), ""},

		{post, v1 + "/options", computeOptions, ""},
		{get, v1 + "/rules", listRules, "limit cursor"},

		{get, "/healthz", s.health, ""},
		{get, "/swagger.json", serveDocument(swaggerDocument), anyQuery},
		{get, "/openapi.json", serveDocument(openAPIDocument), anyQuery},
		{get, "/docs", serveDocsPage, anyQuery},
		{get, "/docs/*", serveDocsFile, anyQuery},
	}
}
