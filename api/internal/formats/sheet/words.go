package sheet

import (
	"regexp"
	"slices"
	"strings"

	"dicepad/api/internal/formats/lexicon"
)

var (
	fold = lexicon.Fold

	vocabulary   = lexicon.Meanings("header words", fold)
	phrases      = lexicon.Meanings("headers", fold)
	alsoNames    = lexicon.Meanings("names", fold)
	boxWords     = lexicon.Meanings("boxes", fold)
	gameLabels   = lexicon.Meanings("game labels", fold)
	closingWords = lexicon.Meanings("closing rows", fold)
)

// words holds the meanings in a header.
type words []string

// unknownWord stands for one that is not in the vocabulary.
const unknownWord = "?"

func (w words) has(meanings ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(meanings, word) })
}

func (w words) only(meanings ...string) bool {
	return len(w) > 0 && !slices.ContainsFunc(w, func(word string) bool { return !slices.Contains(meanings, word) })
}

var headerWord = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\pL+|\d+`)

func wordsOf(text string) (all words) {
	if phrase, ok := phrases[fold(text)]; ok {
		text = phrase
	}
	for _, token := range headerWord.FindAllString(strings.ReplaceAll(text, "#", " number "), -1) {
		all = append(all, splitWord(fold(token))...)
	}
	return slices.DeleteFunc(all, func(word string) bool { return word == "filler" })
}

// splitWord also takes apart two words that were run together, as in GRANDTOTAL.
func splitWord(token string) words {
	if meaning, ok := vocabulary[token]; ok {
		return words{meaning}
	}
	for cut := 4; cut <= len(token)-2; cut++ {
		first, firstKnown := vocabulary[token[:cut]]
		if second, secondKnown := vocabulary[token[cut:]]; firstKnown && secondKnown {
			return words{first, second}
		}
	}
	return words{unknownWord}
}
