package openapi

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"dicepad/api/internal/language"
	"dicepad/api/internal/stream"
	"dicepad/api/internal/web"
)

// Routes are a server's, by method and path: "GET /api/v1/games/:id".
type Routes map[string]Route

// Route is what the server knows of a route, and no annotation need repeat.
type Route struct {
	Tag      string
	NeedsKey bool
	Query    string // as web.ReadQuery takes it
}

var text = &openapi3.Types{"string"}

// sharedQuery has the parameters that many routes take. An annotation of the same name comes first.
var sharedQuery = map[string]openapi2.Parameter{
	"rules":  {Type: text, Description: "The id of a rule set. The default is yahtzee, or else the most played"},
	"from":   {Type: text, Format: "date", Description: "The first day"},
	"to":     {Type: text, Format: "date", Description: "The last day"},
	"tag":    {Type: text, Description: "Only the games with this tag"},
	"key":    {Type: text, Description: "The key, for a client that cannot set headers"},
	"cursor": {Type: text, Description: "The next_cursor of the page before"},
	"limit": {
		Type: &openapi3.Types{"integer"}, Description: "The size of a page",
		Minimum: new(1.0), Maximum: new(float64(web.MaxLimit)), Default: web.DefaultLimit,
	},
	"with": {
		Type: &openapi3.Types{"array"}, Description: "The id or name of a player who sat in the game",
		Items: &openapi2.SchemaRef{Value: &openapi2.Schema{Type: text}}, CollectionFormat: "multi",
	},
}

var asEchoWrites = strings.NewReplacer("{", ":", "}", "")

// complete adds to an operation all that follows from its method, its path and its route.
func (routes Routes) complete(method, path string, operation *openapi2.Operation) {
	route, o := routes[method+" "+asEchoWrites.Replace(path)], annotated{operation}
	o.Tags = []string{route.Tag}
	o.addQuery(strings.Fields(strings.ReplaceAll(route.Query, "...", "")))
	o.addFailures(422, 429, 500, 503)
	if route.NeedsKey {
		o.Security = &openapi2.SecurityRequirements{{"key": {}}}
		o.addFailures(401, 403)
	}
	if strings.Contains(path, "{") {
		o.addFailures(404)
	}
	switch {
	case method != http.MethodGet:
		o.addFailures(400, 403, 413)
		if strings.Contains(path, "games") {
			o.addHeader(web.HeaderKey, "Makes a retry safe")
		}
		if strings.Contains(path, "games/{id}") {
			o.addHeader(web.HeaderIfMatch, "The ETag that the game must have")
			o.addFailures(412)
		}
	case !slices.Contains(o.Produces, stream.MediaType) && path != "/metrics":
		o.addHeader(web.HeaderIfNoneMatch, "The ETag that you have")
		o.Responses.Set("304", &openapi2.Response{Description: "Not Modified"})
	}
	o.addReplyHeaders()
}

// annotated is an operation on its way from swag to the document.
type annotated struct{ *openapi2.Operation }

func (o annotated) takes(name string) bool {
	return slices.ContainsFunc(o.Parameters, func(p *openapi2.Parameter) bool { return p.Name == name })
}

// addQuery also puts the parameters in the route's order, which generated clients keep.
func (o annotated) addQuery(names []string) {
	for name, shared := range sharedQuery {
		if slices.Contains(names, name) && !o.takes(name) {
			shared.In, shared.Name = "query", name
			o.Parameters = append(o.Parameters, &shared)
		}
	}
	places := []string{"path", "body", "query", "header"}
	slices.SortStableFunc(o.Parameters, func(a, b *openapi2.Parameter) int {
		return cmp.Or(slices.Index(places, a.In)-slices.Index(places, b.In),
			slices.Index(names, a.Name)-slices.Index(names, b.Name))
	})
}

func (o annotated) addHeader(name, description string) {
	if !o.takes(name) {
		header := &openapi2.Parameter{In: "header", Name: name, Type: text, Description: description}
		o.Parameters = append(o.Parameters, header)
	}
}

func (o annotated) addFailures(statuses ...int) {
	for _, status := range statuses {
		o.Responses.Set(strconv.Itoa(status), &openapi2.Response{
			Description: http.StatusText(status), Schema: &openapi2.SchemaRef{Ref: "#/definitions/Problem"},
		})
	}
}

// addReplyHeaders adds those that follow from the request's headers and the reply's status.
func (o annotated) addReplyHeaders() {
	for status, response := range o.Responses.Map() {
		add := func(name, description string) {
			if response.Headers == nil {
				response.Headers = map[string]*openapi2.Header{}
			}
			value := openapi2.Parameter{Type: text, Description: description}
			response.Headers[name] = &openapi2.Header{Parameter: value}
		}
		if status < "300" && o.takes(web.HeaderKey) {
			add(web.HeaderReplayed, "true if this repeats an earlier write, and changed nothing")
		}
		if status < "400" && status != "204" && (o.takes(web.HeaderKey) || o.takes(web.HeaderIfNoneMatch)) {
			add(web.HeaderETag, "For a game, its version in quotes")
		}
		if status >= "400" || status != "204" && o.takes(language.HeaderAccept) {
			add(language.HeaderContent, "The language of the sentences and labels")
		}
		if status == "429" || status == "503" {
			add(echo.HeaderRetryAfter, "The seconds to wait before trying again")
		}
	}
}
