package language

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"dicepad/scoring"
	"dicepad/scoring/locale"
)

// Label translates a built-in label, also in house rules, unless it would then name another of their boxes.
func (l *Language) Label(box *scoring.BoxRule) string {
	rules, stored := box.Rules(), box.Label
	label := cmp.Or(l.Labels[stored], stored)
	if label == stored {
		return stored
	}
	column := ""
	if len(rules.Columns) > 1 {
		column = " 1"
	}
	meant, _ := rules.ParseBox(stored + column)
	if read, _ := ParseBox(rules, label+column); read != meant {
		return stored
	}
	return label
}

// Description says what a box needs and pays.
func (l *Language) Description(box *scoring.BoxRule) string {
	text := l.Say(box.Description())
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// ParseBox reads a box as the rules do, or else by its label in any language.
func ParseBox(rules *scoring.Rules, text string) (scoring.Box, error) {
	box, err := rules.ParseBox(text)
	if err == nil {
		return box, nil
	}
	parts := labelAndColumn.FindStringSubmatch(text)
	for _, stored := range storedLabels()[bare(parts[1])] {
		if slices.ContainsFunc(rules.Boxes, func(box scoring.BoxRule) bool { return box.Label == stored }) {
			if found, why := rules.ParseBox(stored + parts[2]); why == nil || parts[2] == "" {
				return found, why // it may ask which column
			}
		}
	}
	return "", err
}

var labelAndColumn = regexp.MustCompile(`(?s)^(.*?)([\s_(-]*\d[\s)]*)?$`)

// storedLabels leads from a label in any language to the English ones that it stands for.
var storedLabels = sync.OnceValue(func() map[string][]string {
	stored := map[string][]string{}
	for _, l := range locale.Catalogues() {
		for english, label := range l.Labels {
			stored[bare(label)] = append(stored[bare(label)], english)
		}
	}
	for _, labels := range stored {
		slices.Sort(labels) // house rules may have two of them, and must always get the same
	}
	return stored
})

// bare is the same for Große Straße, GROSSE STRASSE and grosse_strasse, and for Kåk and kak.
func bare(label string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFD.String(cases.Fold().String(label)))
}
