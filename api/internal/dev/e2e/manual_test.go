//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// blockOf returns the block of code on a page of the manual that holds some text.
func blockOf(t *testing.T, page, text string) string {
	t.Helper()
	for i, block := range strings.Split(string(must(os.ReadFile(filepath.Join(root, page)))), "```") {
		if _, code, _ := strings.Cut(block, "\n"); i%2 == 1 && strings.Contains(code, text) {
			return code
		}
	}
	t.Fatalf("%s has no block with %s", page, text)
	return ""
}

// runCurlLines runs a page's curl blocks in one shell, and returns what they print.
// Only the port differs from what a reader would paste, and that the binary is built already.
func runCurlLines(t *testing.T, page string) string {
	t.Helper()
	var script strings.Builder
	for _, block := range shellBlock.FindAllStringSubmatch(string(must(os.ReadFile(filepath.Join(root, page)))), -1) {
		if strings.Contains(block[1], "curl ") {
			script.WriteString(block[1])
		}
	}
	db := apitest.SQLite(t)
	lines := strings.NewReplacer("http://127.0.0.1:8080", start(t, db).URL, "go run .", binary).Replace(script.String())
	shell := exec.CommandContext(t.Context(), "sh", "-e", "-c", lines)
	shell.Dir = filepath.Dir(db)
	must(0, os.WriteFile(filepath.Join(shell.Dir, "scores.csv"), []byte("Date,Ann,Bo\n2019-03-02,250,200\n"), 0o600))
	printed, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", page, err, printed)
	}
	if strings.Contains(string(printed), "unauthorized") {
		t.Errorf("%s: a line lacks its key:\n%s", page, printed)
	}
	return string(printed)
}

func TestTheReadmesCurlLines(t *testing.T) {
	t.Parallel()
	printed := runCurlLines(t, "README.md")
	wantText(t, printed, `{"box":"threes","points":9,`, `"version":3`, `"threes":9`, `"full_house":25`)
	if strings.Contains(printed, `"code"`) {
		t.Errorf("a line was refused:\n%s", printed)
	}
}

func TestTheAppGuidesCurlLines(t *testing.T) {
	t.Parallel()
	wantText(t, runCurlLines(t, "docs/api.md"),
		"Idempotent-Replayed: true",
		`"code":"not_your_turn"`,
		`"three_of_a_kind":15`,
		`"status":"finished"`,
		"event: game",
		"HTTP 201\nHTTP 200\nHTTP 409",
		`"started_at":"2026-07-04T18:00:00Z"`,
		`"follows":true`,
		`"next_game":"g_`,
		"event: ready",
	)
}

func TestTheAccessPagesCurlLines(t *testing.T) {
	t.Parallel()
	wantText(t, runCurlLines(t, "docs/access.md"), `"role":"watch"`, `"label":"Television"`)
}

func TestTheHistoryPagesCurlLines(t *testing.T) {
	t.Parallel()
	wantText(t, runCurlLines(t, "docs/history.md"), `"id":null,"imported":1`, `"name":"Ann","games":2`)
}

func TestTheAdvicePagesCurlLines(t *testing.T) {
	t.Parallel()
	wantText(t, runCurlLines(t, "docs/advice.md"), `"best":true`, `"box":"four_of_a_kind","best_box":"sixes"`)
}

func TestTheHouseRulesPagesCurlLines(t *testing.T) {
	t.Parallel()
	wantText(t, runCurlLines(t, "docs/house-rules.md"), `"full_house":30`, `"two_pairs":22`, `"total":52`)
}

func TestTheLanguagesPagesCurlLines(t *testing.T) {
	t.Parallel()
	wantText(t, runCurlLines(t, "docs/languages.md"), `"label":"Große Straße"`)
}
