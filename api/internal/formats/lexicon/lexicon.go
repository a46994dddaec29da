// Package lexicon has the words that spreadsheets use, in every language that is understood. They stand in words.txt.
package lexicon

import (
	_ "embed"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed words.txt
var file string

// Meanings leads from each word of a section, as key makes it, to what it stands for.
func Meanings(section string, key func(string) string) map[string]string {
	_, lines, _ := strings.Cut(file, "\n["+section+"]\n")
	lines, _, _ = strings.Cut(lines, "\n[")
	meanings := map[string]string{}
	for line := range strings.Lines(lines) {
		meaning, words, isEntry := strings.Cut(line, " = ")
		if !isEntry || strings.HasPrefix(line, "#") {
			continue
		}
		for word := range strings.SplitSeq(strings.TrimSpace(words), ", ") {
			meanings[key(word)] = meaning
		}
	}
	return meanings
}

// Fold keeps only letters and digits, in lower case and without accents.
func Fold(text string) string {
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text)), "ß", "ss")
}
