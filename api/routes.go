package api

import (
	"net/http"

	"dicepad/api/internal/access"
	"dicepad/api/internal/openapi"
	"dicepad/api/internal/web"
)

const v1 = "/api/v1"

// route is also what the served documents go by, for all that its handler's annotations leave out.
type route struct {
	method string
	path   string
	need   access.Need
	handle func(*call) error
	query  string // the parameters that it takes, between spaces
}

// routes are by the tag that gathers them in the documents.
func (s *Server) routes() map[string][]route {
	const (
		get   = http.MethodGet
		post  = http.MethodPost
		put   = http.MethodPut
		patch = http.MethodPatch
		del   = http.MethodDelete

		game     = v1 + "/games/:id"
		revision = game + "/revisions/:version"

		filters       = "rules from to tag with..."
		gameListQuery = "id... status player " + filters + " updated_since q client_id undated view limit cursor"
	)
	return map[string][]route{
		"games": {
			{post, v1 + "/games", access.Play, serveCreateGame, ""},
			{get, v1 + "/games", access.Watch, listing(listGames), gameListQuery},
			{get, v1 + "/manifest", access.Watch, listing(getManifest), ""},
			{get, game, access.WatchGame, getGame, ""},
			{patch, game, access.PlayGame, gameWrite{fromBody(updateGame), changed}.serve, ""},
			{del, game, access.Owner, gameWrite{deleteGame, gone}.serve, ""},
			{post, game + "/restore", access.Owner, gameWrite{restoreGame, changed}.serve, ""},
			{post, game + "/rematch", access.Rematch, gameWrite{rematchGame, created}.serve, ""},
			{get, game + "/export", access.WatchGame, exportGame, ""},
			{get, v1 + "/events", access.FollowAll, s.streamHousehold, "key me"},
			{get, game + "/events", access.FollowGame, s.streamEvents, "key"},
			{get, game + "/revisions", access.PlayGame, listing(listRevisions), "limit cursor"},
			{post, revision + "/restore", access.PlayGame, gameWrite{restoreRevision, changed}.serve, ""},
		},
		"turns": {
			{get, game + "/options", access.WatchGame, getOptions, "dice player advice"},
			{get, game + "/review", access.WatchGame, getReview, ""},
			{post, game + "/turns", access.PlayGame, gameWrite{fromBody(playTurn), scored}.serve, ""},
			{get, game + "/turns", access.WatchGame, listTurns, "limit cursor"},
			{get, game + "/turns/:turn", access.WatchGame, getTurn, ""},
			{patch, game + "/turns/:turn", access.PlayGame, gameWrite{correctTurn, changed}.serve, ""},
			{del, game + "/turns/:turn", access.PlayGame, gameWrite{undoTurn, changed}.serve, "earlier"},
		},
		"seats": {
			{post, game + "/players", access.Play, gameWrite{fromBody(joinGame), created}.serve, ""},
			{patch, game + "/players/:player", access.PlayGame, gameWrite{fromBody(changeSeat), changed}.serve, ""},
			{del, game + "/players/:player", access.PlayGame, gameWrite{removeSeat, changed}.serve, ""},
		},
		"rules": {
			{post, v1 + "/options", access.Anyone, withBody(computeOptions), ""},
			{get, v1 + "/rules", access.Anyone, listRules, "house limit cursor"},
			{post, v1 + "/rules", access.Play, withBody(createRules), ""},
			{get, v1 + "/rules/:id", access.Anyone, getRules, ""},
			{patch, v1 + "/rules/:id", access.Owner, withBody(updateRules), ""},
			{del, v1 + "/rules/:id", access.Owner, deleteRules, ""},
		},
		"players": {
			{get, v1 + "/players", access.Watch, listPlayers, "limit cursor"},
			{post, v1 + "/players", access.Play, withBody(createPlayer), ""},
			{get, v1 + "/players/:player", access.Watch, getPlayer, ""},
			{patch, v1 + "/players/:player", access.Owner, withBody(updatePlayer), ""},
			{del, v1 + "/players/:player", access.Owner, deletePlayer, ""},
			{post, v1 + "/players/:player/merge", access.Owner, withBody(mergePlayer), ""},
			{del, v1 + "/players/:player/merged/:id", access.Owner, unmergePlayer, ""},
		},
		"history": {
			{get, game + "/highlights", access.WatchGame, listing(listHighlights), "limit cursor"},
			{get, v1 + "/players/:player/stats", access.Watch, figure(getStats), filters},
			{get, v1 + "/players/:player/scores", access.Watch, figure(listScores), filters + " limit cursor"},
			{get, v1 + "/leaderboard", access.Watch, figure(getLeaderboard), filters + " min_games limit cursor"},
			{get, v1 + "/records", access.Watch, figure(listRecords), filters + " limit cursor"},
			{get, v1 + "/nights", access.Watch, figure(listNights), filters + " limit cursor"},
			{get, v1 + "/seasons", access.Watch, figure(listSeasons), filters + " limit cursor"},
			{get, v1 + "/tags", access.Watch, listing(listTags), "limit cursor"},
			{get, v1 + "/played-rules", access.Watch, listPlayedRules, "limit cursor"},
			{post, v1 + "/past-games", access.Owner, gameWrite{fromBody(createPastGame), created}.serve, ""},
			{put, v1 + "/past-games/:id", access.Owner, gameWrite{fromBody(replacePastGame), changed}.serve, ""},
			{post, v1 + "/imports", access.Owner, s.importFile, importParameters},
			{get, v1 + "/imports", access.Owner, listImports, "limit cursor"},
			{del, v1 + "/imports/:id", access.Owner, deleteImport, ""},
			{get, v1 + "/export", access.Owner, s.export, "format"},
		},
		"access": {
			{get, v1 + "/me", access.AnyKey, getMe, ""},
			{patch, v1 + "/household", access.Owner, withBody(updateHousehold), ""},
			{del, v1 + "/household", access.Owner, deleteHousehold, "confirm"},
			{get, v1 + "/signup", access.Anyone, s.getSignup, ""},
			{post, v1 + "/households", access.Anyone, s.signUp, ""},
			{post, v1 + "/keys", access.Play, withBody(s.createKey), ""},
			{get, v1 + "/keys", access.Owner, listKeys, "limit cursor"},
			{patch, v1 + "/keys/:id", access.Owner, withBody(updateKey), ""},
			{del, v1 + "/keys/:id", access.Revoke, revokeKey, "keep_made"},
			{post, v1 + "/invitations", access.Play, withBody(s.createInvitation), ""},
			{post, v1 + "/invitations/redeem", access.Anyone, withBody(s.redeemInvitation), ""},
		},
		"server": {
			{get, v1 + "/server", access.HomeOwner, s.getServer, ""},
			{patch, v1 + "/server", access.HomeOwner, withBody(s.updateServer), ""},
			{get, "/metrics", access.HomeOwner, s.getMetrics, ""},
			{get, "/healthz", access.Anyone, s.health, ""},
		},
		"": { // pages, which the documents leave out
			{get, "/swagger.json", access.Anyone, s.document(openapi.Routes.Swagger), web.AnyQuery},
			{get, "/openapi.json", access.Anyone, s.document(openapi.Routes.OpenAPI), web.AnyQuery},
			{get, "/", access.Anyone, servePad, web.AnyQuery},
			{get, "/pad/*", access.Anyone, servePad, web.AnyQuery},
			{get, "/docs", access.Anyone, serveDocs, web.AnyQuery},
			{get, "/docs/*", access.Anyone, serveDocs, web.AnyQuery},
		},
	}
}
