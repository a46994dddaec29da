package layout

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestPackagesDependOnlyOnWhatTheirPlaceAllows(t *testing.T) {
	for packages, rule := range map[string]string{
		"./scoring/...": `dicepad/(api|models).*|\w+\..*|encoding/json|database/sql`,
		"./models/domain ./models/internal/importplan":        `gorm.*|database/sql`,
		"./api/internal/sheet ./api/internal/archive":         `gorm.*|dicepad/models`,
		"./api/internal/importer ./api/internal/grid":         `gorm.*|dicepad/models`,
		"./models/internal/sqlite ./models/internal/postgres": `dicepad/(scoring|models|models/domain)`,
	} {
		args := append([]string{"list", "-deps"}, strings.Fields(packages)...)
		list := exec.CommandContext(t.Context(), "go", args...)
		list.Dir = root
		output, err := list.Output()
		if err != nil {
			t.Fatalf("%s: %v", packages, err)
		}
		forbidden := regexp.MustCompile(`(?m)^(` + rule + `)$`)
		if found := forbidden.FindAllString(string(output), -1); found != nil {
			t.Errorf("%s depend on %v", packages, found)
		}
	}
}
