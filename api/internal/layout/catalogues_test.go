package layout

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"dicepad/api/internal/language"
	"dicepad/scoring"
)

var (
	placeholder = regexp.MustCompile(`%([.\d]*)(?:\[(\d)])?(.?)`)
	// apiWord finds what a user must type as it stands. The pad also looks for these, to name its own controls.
	apiWord = regexp.MustCompile(`\w+_\w+|\w+=[\w:-]*|--[\w-]+|\b(dmy|mdy)\b`)
)

// placeholders lists a format's values by their numbers, in whatever order it says them.
func placeholders(format string) (found []string) {
	number := 0
	for _, parts := range placeholder.FindAllStringSubmatch(format, -1) {
		if number++; parts[2] != "" {
			number, _ = strconv.Atoi(parts[2])
		}
		found = append(found, fmt.Sprintf("%d: %%%s%s", number, parts[1], parts[3]))
	}
	slices.Sort(found)
	return found
}

func TestEveryCatalogueHasEveryMessageAndLabelAndNoOther(t *testing.T) {
	messages, labels := map[string]string{}, map[string]string{}
	for id, p := range phrasesIn(t, sourceFiles(t)) {
		messages[id] = p.english
	}
	for _, rules := range scoring.RuleSets() {
		for _, box := range rules.Boxes {
			labels[box.Label] = box.Label
		}
	}
	files, _ := filepath.Glob("../language/catalogues/*")
	if len(files) == 0 {
		t.Fatal("found no catalogues")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var catalogue language.Language
			content, _ := os.ReadFile(file)
			if err := json.Unmarshal(content, &catalogue); err != nil {
				t.Fatal(err)
			}
			compare(t, messages, catalogue.Messages)
			compare(t, labels, catalogue.Labels)
		})
	}
}

func compare(t *testing.T, english, translated map[string]string) {
	t.Helper()
	for _, id := range slices.Sorted(maps.Keys(english)) {
		text := translated[id]
		if text == "" {
			t.Errorf("%s is missing: %s", id, english[id])
			continue
		}
		if got, want := placeholders(text), placeholders(english[id]); !slices.Equal(got, want) {
			t.Errorf("%s has the placeholders %q, want %q", id, got, want)
		}
		for _, word := range apiWord.FindAllString(english[id], -1) {
			if !strings.Contains(text, word) {
				t.Errorf("%s must keep the word %s", id, word)
			}
		}
	}
	for id := range translated {
		if english[id] == "" {
			t.Errorf("nothing says %s", id)
		}
	}
}
