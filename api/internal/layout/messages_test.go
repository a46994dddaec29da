package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const root = "../../.."

// inEnglishOnly are the packages whose words are for the operator or a developer.
var inEnglishOnly = []string{"api/cli", "api/internal/apitest", "api/internal/bench", "api/internal/openapi"}

// sourceFiles parses the code that speaks to users, and returns it by path.
func sourceFiles(t *testing.T) map[string]*ast.File {
	t.Helper()
	files := map[string]*ast.File{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains(inEnglishOnly, name), name == ".ci", name == ".git":
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			files[name], err = parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, 0)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	return files
}

// textOf returns the value of a string literal, or of a sum of them.
func textOf(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.BinaryExpr:
		return textOf(e.X) + textOf(e.Y)
	default:
		return ""
	}
}

type phrase struct{ folder, english string }

func phrasesIn(t *testing.T, files map[string]*ast.File) map[string]phrase {
	t.Helper()
	phrases := map[string]phrase{}
	for name, file := range files {
		if path.Base(name) != "messages.go" {
			continue
		}
		for node := range ast.Preorder(file) {
			if entry, ok := node.(*ast.KeyValueExpr); ok {
				id := textOf(entry.Key)
				if other, taken := phrases[id]; taken {
					t.Errorf("%s stands in %s and in %s", id, name, other.folder)
				}
				phrases[id] = phrase{path.Dir(name), textOf(entry.Value)}
			}
		}
	}
	return phrases
}

var verb = regexp.MustCompile(`%[.\d]*[dsq]`)

func TestEveryMessageStandsInItsPackagesTableWithRoomForItsValues(t *testing.T) {
	files := sourceFiles(t)
	phrases := phrasesIn(t, files)
	unused := maps.Clone(phrases)
	for name, file := range files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || types.ExprString(call.Fun) != "say" {
				continue
			}
			id, values := textOf(call.Args[0]), len(call.Args)-1
			delete(unused, id)
			switch p := phrases[id]; {
			case p.folder != path.Dir(name):
				t.Errorf("%s says %s, which is not in its table", name, types.ExprString(call.Args[0]))
			case values > 4:
				t.Errorf("%s says %s with more values than a message holds", name, id)
			case len(verb.FindAllString(p.english, -1)) != values || strings.Count(p.english, "%") != values:
				t.Errorf("%s says %s with %d values: %s", name, id, values, p.english)
			}
		}
	}
	for id, p := range unused {
		t.Errorf("nothing in %s says %s", p.folder, id)
	}
}

var sentence = regexp.MustCompile(`^[A-Z%].* [a-z].*([.]|[a-z][?])$`)

func TestNoSentenceStandsOutsideATable(t *testing.T) {
	for name, file := range sourceFiles(t) {
		if path.Base(name) == "messages.go" {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && sentence.MatchString(textOf(literal)) {
				t.Errorf("%s says %s", name, literal.Value)
			}
			field, ok := node.(*ast.KeyValueExpr)
			return !ok || !slices.Contains(notMessages, types.ExprString(field.Key))
		})
	}
}

// notMessages are the fields that hold a metric's help, and a rule set's own data.
var notMessages = []string{"Help", "Description"}
