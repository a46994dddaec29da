package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dicepad/scoring/locale"
)

const root = "../../../.."

// inEnglishOnly are the packages whose words are for the operator or a developer.
var inEnglishOnly = []string{"api/cli", "api/internal/dev", "api/internal/openapi"}

// sourceFiles parses the code that speaks to users, and returns it by path.
func sourceFiles(t *testing.T) map[string]*ast.File {
	t.Helper()
	files := map[string]*ast.File{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains(inEnglishOnly, name), entry.IsDir() && (name == ".ci" || name == ".git"):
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

var verb = regexp.MustCompile(`%[.\d]*[dsq]`)

// says matches locale.Say, and New on an error's code.
var says = regexp.MustCompile(`^(locale\.Say|problem\.\w+\.New)$`)

func TestEveryMessageIsInTheEnglishCatalogueWithRoomForItsValues(t *testing.T) {
	english := locale.Catalogues()[locale.English].Messages
	unused := maps.Clone(english)
	for name, file := range sourceFiles(t) {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok || !says.MatchString(types.ExprString(call.Fun)) || call.Ellipsis.IsValid() {
				continue
			}
			id, values := textOf(call.Args[0]), len(call.Args)-1
			delete(unused, id)
			switch format := english[id]; {
			case format == "":
				t.Errorf("%s says %s, which is not in the catalogue", name, types.ExprString(call.Args[0]))
			case values > 4:
				t.Errorf("%s says %s with more values than a message holds", name, id)
			case len(verb.FindAllString(format, -1)) != values || strings.Count(format, "%") != values:
				t.Errorf("%s says %s with %d values: %s", name, id, values, format)
			}
		}
	}
	for id := range unused {
		t.Errorf("nothing says %s", id)
	}
}

var sentence = regexp.MustCompile(`^[A-Z%].* [a-z].*([.]|[a-z][?])$`)

func TestNoSentenceStandsOutsideACatalogue(t *testing.T) {
	for name, file := range sourceFiles(t) {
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
