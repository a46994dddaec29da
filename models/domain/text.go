package domain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxNoteLength     = 2000
	maxClientIDLength = 64
)

// CleanNote checks a game's note, which may have lines. One that is all spaces is none.
func CleanNote(text string) (string, error) {
	forbidden := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\n\r\t", r) }
	switch length := utf8.RuneCountInString(text); {
	case strings.TrimSpace(text) == "":
		return "", nil
	case !utf8.ValidString(text) || strings.ContainsFunc(text, forbidden):
		return "", Invalid(say("note.control"))
	case length > maxNoteLength:
		return "", Invalid(say("note.too_long", maxNoteLength, length))
	default:
		return text, nil
	}
}

// ParseClientID checks an app's own name for a game. It is kept exactly as it is given.
func ParseClientID(text string) (string, error) {
	length := utf8.RuneCountInString(text)
	if length < 1 || length > maxClientIDLength || !utf8.ValidString(text) || strings.ContainsFunc(text, isControl) {
		return "", Invalid(say("game.client_id", maxClientIDLength))
	}
	return text, nil
}
