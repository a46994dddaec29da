package layout

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dicepad/scoring"
	"dicepad/scoring/locale"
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
	catalogues, labels := locale.Catalogues(), map[string]string{}
	for _, rules := range scoring.RuleSets() {
		for _, box := range rules.Boxes {
			labels[box.Label] = box.Label
		}
	}
	if len(catalogues) < 3 {
		t.Fatalf("found %d catalogues", len(catalogues))
	}
	for tag, catalogue := range catalogues {
		t.Run(tag, func(t *testing.T) {
			compare(t, catalogues[locale.English].Messages, catalogue.Messages)
			if tag != locale.English { // whose labels are those of the rules
				compare(t, labels, catalogue.Labels)
			}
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
