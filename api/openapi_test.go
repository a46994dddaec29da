package api

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
	"dicepad/api/internal/web"
)

var pathParameter = regexp.MustCompile(`:(\w+)`)

func TestTheDocumentListsExactlyTheRoutesAndTheirQueries(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	doc, err := apitest.Document(r.URL)
	if err != nil {
		t.Fatal(err)
	}
	var documented, served []string
	for path, item := range doc.Paths.Map() {
		for method, operation := range item.Operations() {
			words := []string{method, path}
			for _, parameter := range operation.Parameters {
				if parameter.Value.In == "query" {
					name := parameter.Value.Name
					if parameter.Value.Schema.Value.Type.Is("array") {
						name += "..."
					}
					words = append(words, name)
				}
			}
			documented = append(documented, strings.Join(words, " "))
		}
	}
	for _, route := range slices.Concat(slices.Collect(maps.Values(r.server.routes()))...) {
		if route.query != web.AnyQuery {
			path := pathParameter.ReplaceAllString(route.path, "{$1}")
			served = append(served, strings.TrimSpace(route.method+" "+path+" "+route.query))
		}
	}
	slices.Sort(documented)
	slices.Sort(served)
	if !slices.Equal(documented, served) {
		t.Errorf("documented:\n%s\n\nserved:\n%s", strings.Join(documented, "\n"), strings.Join(served, "\n"))
	}
}

func TestTheDocsNeedNoNetwork(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	r.Get("/swagger.json").Has("swagger", "2.0")
	links := regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(r.Get("/docs").Want(200).Body, -1)
	if len(links) == 0 {
		t.Fatal("the page loads nothing")
	}
	for _, link := range links {
		r.Get(link[1]).Want(200)
	}
	r.Do("HEAD", "/healthz", "").Want(200)
	r.Get("/healthz").Has("status", "ok")
}

func TestTheManualListsEveryErrorCode(t *testing.T) {
	manual, err := os.ReadFile("../docs/api.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, code := range web.Codes() {
		if row := fmt.Sprintf("| %d | `%s` |", web.StatusOf(code), code); !strings.Contains(string(manual), row) {
			t.Errorf("docs/api.md has no row %s", row)
		}
	}
}
