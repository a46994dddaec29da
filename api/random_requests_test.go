package api

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"dicepad/api/internal/dev/apitest"
)

var oddValues = []any{
	nil, true, 0, -1, 7, 2.5, 1 << 31, 1<<63 - 1, 1e300,
	"", " ", "\x00", "💥", "'; --", "%", "../..", "0000-01-01", "9999-12-31",
	"g_aaaaaaaaaaaa", "p_aaaaaaaaaaaa", strings.Repeat("x", 300),
	[]any{}, []any{nil}, map[string]any{}, map[string]any{"": nil},
}

// generator draws requests from the OpenAPI document:
// mostly sound ones about things that exist, with odd values mixed in.
type generator struct {
	*rand.Rand
	known map[string][]any // values worth trying, by the name of the field or parameter
}

func (g generator) pick(values []any) any { return values[g.IntN(len(values))] }

func (g generator) value(name string, schema *openapi3.Schema) any {
	switch {
	case g.IntN(15) == 0:
		return g.pick(oddValues)
	case name == "advice":
		return false // a table takes long to solve under the race detector
	case len(g.known[name]) > 0 && !schema.Type.Is("array") && !schema.Type.Is("object"):
		return g.pick(g.known[name])
	case len(schema.Enum) > 0:
		return g.pick(schema.Enum)
	case schema.Type.Is("boolean"):
		return g.IntN(2) == 0
	case schema.Type.Is("integer"):
		return 1 + g.IntN(6)
	case schema.Type.Is("array"):
		items := make([]any, max(int(schema.MinItems), g.IntN(3)))
		for i := range items {
			items[i] = g.value(name+"[]", schema.Items.Value)
		}
		return items
	case len(schema.Properties) > 0:
		object := map[string]any{}
		for _, field := range slices.Sorted(maps.Keys(schema.Properties)) {
			if slices.Contains(schema.Required, field) || g.IntN(2) == 0 {
				object[field] = g.value(field, schema.Properties[field].Value)
			}
		}
		return object
	default:
		return schema.Example
	}
}

func (g generator) send(c apitest.Client, method, path string, operation *openapi3.Operation) apitest.Reply {
	query, body := url.Values{}, ""
	for _, p := range operation.Parameters {
		name := p.Value.Name
		if name == "id" {
			name = strings.TrimPrefix(strings.Split(path, "/")[3], "past-")
		}
		switch text := fmt.Sprint(g.value(name, p.Value.Schema.Value)); {
		case p.Value.In == "path":
			path = strings.Replace(path, "{"+p.Value.Name+"}", url.PathEscape(text), 1)
		case p.Value.In == "query" && (p.Value.Required || g.IntN(4) == 0):
			query.Set(name, text)
		case p.Value.In == "header" && g.IntN(6) == 0:
			c = c.With(name, url.QueryEscape(text))
		}
	}
	if operation.RequestBody != nil {
		if content := operation.RequestBody.Value.Content["application/json"]; content != nil {
			body = apitest.Encode(g.value("", content.Schema.Value))
		} else {
			body = fmt.Sprint(g.pick([]any{twoNights, "Ann,Bo\n1,2", g.pick(oddValues)}))
		}
	}
	return c.Do(method, path+"?"+query.Encode(), body)
}

func TestRandomRequestsFromTheDocumentNeverBreakTheServer(t *testing.T) {
	scenario(t, func(r *rig) {
		doc, err := apitest.Document(r.URL)
		if err != nil {
			r.T.Fatal(err)
		}
		names := []any{"Ann", "Bo", "Cy"}
		g := generator{rand.New(rand.NewPCG(1, 1)), map[string][]any{
			"player": names, "players[]": names, "into": names, "name": append(names, "Di", "Ed"),
			"dice": {"12345", "66666"}, "box": {"ones", "chance", "yahtzee"}, "turn": {1, 2},
			"rules": {"yahtzee", "yatzy"}, "from": {"2020-01-01"}, "to": {"2030-01-01"},
		}}
		r.server.EndStreams() // so that a stream ends after its first event
		successes := map[string]bool{}
		for round := range 40 {
			// Random renames and merges may have made one player of any two earlier names.
			game := r.Start(fmt.Sprintf(`{"players":["Ann","Guest %d"],"turn_order":"any"}`, round))
			game.Play("Ann", "12345", "twos")
			g.known["games"] = []any{game.ID, game.ID, enterTotals(r.Client, "", "Ann 1").ID}
			g.known["game"], g.known["keys"] = g.known["games"], []any{newKey(r.Client, "watch", "").Text("id")}
			g.known["imports"] = []any{r.Post("imports", "Ann\n1").Text("id")}
			for range 50 {
				path := slices.Sorted(maps.Keys(doc.Paths.Map()))[g.IntN(doc.Paths.Len())]
				operations := doc.Paths.Value(path).Operations()
				method := slices.Sorted(maps.Keys(operations))[g.IntN(len(operations))]
				if raceDetector && strings.HasSuffix(path, "/review") {
					continue
				}
				reply := g.send(r.Client, method, path, operations[method])
				if reply.Status >= http.StatusInternalServerError {
					r.T.Fatalf("%s %s: %s", method, path, reply.Body)
				}
				if reply.Status < http.StatusMultipleChoices {
					successes[method+path] = true
				}
			}
		}
		if len(successes) < 35 {
			r.T.Errorf("only %d operations ever succeeded, so the requests are too wild to show much", len(successes))
		}
	})
}
