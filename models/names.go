package models

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"dicepad/scoring"
)

const maxNameLength = 60

// cleanName trims a name and checks it.
func cleanName(text string) (string, error) {
	name := strings.TrimSpace(text)
	switch length := utf8.RuneCountInString(norm.NFC.String(name)); {
	case !utf8.ValidString(name) || strings.ContainsFunc(name, isControl):
		return "", refuse(scoring.Invalid, "A name cannot hold control characters, such as a line break.")
	case !strings.ContainsFunc(name, isVisible):
		return "", refuse(scoring.Invalid, "A name cannot be empty.")
	case length > maxNameLength:
		return "", refuse(scoring.Invalid, "A name has at most %d characters, not %d.", maxNameLength, length)
	}
	return name, nil
}

func isControl(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

func isVisible(r rune) bool { return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) }

// CleanLabel trims and checks a name that may be left empty.
func CleanLabel(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", nil
	}
	return cleanName(text)
}

// CleanPlayerName trims a player's name and checks it.
func CleanPlayerName(text string) (string, error) {
	name, err := cleanName(text)
	if err == nil && IsID(NameKey(name)) {
		return "", refuse(scoring.Invalid, "%s looks like an id, so it cannot be a name.", name)
	}
	return name, err
}

// invisibles come along when a name is pasted. Joiners are not among them: they change how a name looks.
var invisibles = strings.NewReplacer("\u00ad", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u2060", "", "\ufeff", "", "\u00a0", " ")

// NameKey is equal for names that differ only in case, outer spaces, Unicode form or what cannot be seen.
// It is stored, and goes into fingerprints, so changing it takes a migration.
func NameKey(name string) string {
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(strings.TrimSpace(invisibles.Replace(name)))))
}
