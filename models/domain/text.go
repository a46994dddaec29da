package domain

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"dicepad/scoring/problem"
)

const maxNameLength = 60

// CleanName trims a name and checks it.
func CleanName(text string) (string, error) {
	name := strings.TrimSpace(text)
	length := utf8.RuneCountInString(norm.NFC.String(name))
	switch {
	case !utf8.ValidString(name) || strings.ContainsFunc(name, isControl):
		return "", problem.Invalid.New("name.control")
	case !strings.ContainsFunc(name, isVisible):
		return "", problem.Invalid.New("name.empty")
	case length > maxNameLength:
		return "", problem.Invalid.New("name.too_long", maxNameLength, length)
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
		return "", problem.Invalid.New("name.like_an_id", name)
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

var (
	plainApostrophes = strings.NewReplacer("’", "'", "‘", "'", "‚", "'", "`", "'", "´", "'", "ʼ", "'", "′", "'")
	// plainSigns also has the letters whose stroke Unicode does not take for an accent.
	plainSigns = strings.NewReplacer(
		"“", "'", "”", "'", "„", "'", "«", "'", "»", "'", "‹", "'", "›", "'", `"`, "'", "ø", "o", "ł", "l", "đ", "d")
)

// SpellingKey is also equal for names that differ in their apostrophes, or in the spaces between their words.
func SpellingKey(name string) string {
	return strings.Join(strings.Fields(plainApostrophes.Replace(NameKey(name))), " ")
}

// SearchKey also leaves out accents, and makes all quotation marks alike. It is stored, as NameKey is.
func SearchKey(text string) string {
	return plainSigns.Replace(strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' { // other scripts' marks are vowels
			return -1
		}
		return r
	}, norm.NFD.String(SpellingKey(text))))
}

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
		return "", problem.Invalid.New("note.control")
	case length > maxNoteLength:
		return "", problem.Invalid.New("note.too_long", maxNoteLength, length)
	default:
		return text, nil
	}
}

// ParseClientID checks an app's own name for a game. It is kept exactly as it is given.
func ParseClientID(text string) (string, error) {
	length := utf8.RuneCountInString(text)
	if length < 1 || length > maxClientIDLength || !utf8.ValidString(text) || strings.ContainsFunc(text, isControl) {
		return "", problem.Invalid.New("game.client_id", maxClientIDLength)
	}
	return text, nil
}

var idShape = regexp.MustCompile(`^[gpkhi]_[a-z0-9]{12}$`)

// IsID reports whether text is shaped like an id.
func IsID(text string) bool { return idShape.MatchString(text) }

// rulesIDShape is apart from idShape, because players could be given such names before rule sets had ids.
var rulesIDShape = regexp.MustCompile(`^r_[a-z0-9]{12}$`)

// IsRulesID reports whether text is shaped like the id of a house rule set.
func IsRulesID(text string) bool { return rulesIDShape.MatchString(text) }

// NewID returns a prefix and 60 random bits.
func NewID(prefix string) string {
	return prefix + "_" + strings.ToLower(rand.Text()[:12])
}

// Numbered tells a player from another of the same name. It is no longer than a name may be.
func Numbered(name string, number int) string { return fmt.Sprintf("%.50s (%d)", name, number) }

// FreeName returns a name, with the lowest number that it needs for its key not to be taken.
func FreeName(name string, isTaken func(key string) bool) string {
	free := name
	for number := 2; isTaken(NameKey(free)); number++ {
		free = Numbered(name, number)
	}
	return free
}
