package domain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const maxNameLength = 60

// CleanName trims a name and checks it.
func CleanName(text string) (string, error) {
	name := strings.TrimSpace(text)
	length := utf8.RuneCountInString(norm.NFC.String(name))
	switch {
	case !utf8.ValidString(name) || strings.ContainsFunc(name, isControl):
		return "", Invalid(say("name.control"))
	case !strings.ContainsFunc(name, isVisible):
		return "", Invalid(say("name.empty"))
	case length > maxNameLength:
		return "", Invalid(say("name.too_long", maxNameLength, length))
	}
	return strings.Clone(name), nil // or it would keep alive all the spaces around it, which may be megabytes
}

func isControl(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

func isVisible(r rune) bool { return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) }

// CleanLabel trims and checks a name that may be left empty.
func CleanLabel(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", nil
	}
	return CleanName(text)
}

// CleanPlayerName trims a player's name and checks it.
func CleanPlayerName(text string) (string, error) {
	name, err := CleanName(text)
	if err == nil && IsID(NameKey(name)) {
		return "", Invalid(say("name.like_an_id", name))
	}
	return name, err
}

// invisibles come along when a name is pasted. Joiners are not among them: they change how a name looks.
var invisibles = strings.NewReplacer(
	"\u00ad", "", "\u200b", "", "\u200e", "", "\u200f", "", "\u2060", "", "\ufeff", "", "\u00a0", " ",
)

// NameKey is equal for names that differ only in case, outer spaces, Unicode form or what cannot be seen.
// It is stored, and goes into fingerprints, so changing it takes a migration.
func NameKey(name string) string {
	visible := strings.TrimSpace(invisibles.Replace(name))
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(visible)))
}
