package layout

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestPackagesDependOnlyOnWhatTheirPlaceAllows(t *testing.T) {
	for packages, rule := range map[string]string{
		"./scoring/...": `dicepad/(api|models).*|gorm.*|github.com/labstack.*|database/sql|net/http`,
		"./models/domain ./models/internal/importing":         `gorm.*|database/sql`,
		"./api/internal/formats/...":                          `gorm.*|dicepad/models`,
		"./models/internal/sqlite ./models/internal/postgres": `dicepad/(scoring|models|models/domain)`,
	} {
		output := goTool(t, append([]string{"list", "-deps"}, strings.Fields(packages)...)...)
		forbidden := regexp.MustCompile(`(?m)^(` + rule + `)$`)
		if found := forbidden.FindAllString(output, -1); found != nil {
			t.Errorf("%s depend on %v", packages, found)
		}
	}
}

// The translated SQLite works only with the libc that it was translated for.
func TestLibcIsTheVersionThatSQLiteAsksFor(t *testing.T) {
	version := goTool(t, "list", "-m", "-f", "{{.Version}}", "modernc.org/sqlite")
	wanted := regexp.MustCompile(`(?m)^modernc.org/sqlite@` + version + ` modernc.org/libc@(.*)$`)
	used := goTool(t, "list", "-m", "-f", "{{(or .Replace .).Version}}", "modernc.org/libc")
	if found := wanted.FindStringSubmatch(goTool(t, "mod", "graph")); found == nil || found[1] != used {
		t.Errorf("libc is %s, and SQLite asks for %v", used, found)
	}
}

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir = root
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %v: %v", args, err)
	}
	return strings.TrimSpace(string(output))
}
