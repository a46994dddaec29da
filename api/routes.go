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
	const get, post = http.MethodGet, http.MethodPost
	return []route{
		{post, v1 + "/games", createGame, ""},
		{get, v1 + "/games/:id", getGame, ""},
		{get, v1 + "/games/:id/options", getOptions, "dice player"},
		{post, v1 + "/games/:id/turns", playTurn, ""},
		{get, v1 + "/games/:id/turns", listTurns, "limit cursor"},
		{get, v1 + "/games/:id/turns/:turn", getTurn, ""},
		{post, v1 + "/options", computeOptions, ""},
		{get, v1 + "/rules", listRules, "limit cursor"},

		{get, "/healthz", s.health, ""},
		{get, "/swagger.json", serveDocument(swaggerDocument), anyQuery},
		{get, "/openapi.json", serveDocument(openAPIDocument), anyQuery},
		{get, "/docs", serveDocsPage, anyQuery},
		{get, "/docs/*", serveDocsFile, anyQuery},
	}
}
