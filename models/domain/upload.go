package domain

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"dicepad/scoring/problem"
)

// Upload is a file to import, which may have to be read in more than one way.
type Upload struct {
	// Digest identifies the file, so that sending it again after an interruption continues the same import.
	Digest  []byte
	Choices Choices
	// Read returns what it knows of the file even with a refusal.
	Read func(Choices) (File, error)
}

// Choices settle what a file leaves open. They are parameters of an import, and are stored as a query.
type Choices struct{ url.Values }

// ChoicesIn picks the choices out of a query.
func ChoicesIn(query url.Values) Choices {
	choices := Choices{url.Values{}}
	for name := range strings.FieldsSeq("column rules date_order encoding player") {
		for _, value := range query[name] {
			if value != "" {
				choices.Add(name, value)
			}
		}
	}
	return choices
}

// Over adds the earlier choices that these say nothing against.
func (c Choices) Over(earlier Choices) Choices {
	all := Choices{maps.Clone(earlier.Values)}
	for name, values := range c.Values {
		overruled := map[string]bool{}
		for _, value := range values {
			overruled[subjectOf(name, value)] = true
		}
		isOverruled := func(value string) bool { return overruled[subjectOf(name, value)] }
		all.Values[name] = append(slices.DeleteFunc(slices.Clone(earlier.Values[name]), isOverruled), values...)
	}
	return all
}

// subjectOf returns the column or the name that a choice is about, and "" for one that is about the whole file.
func subjectOf(parameter, value string) string {
	if parameter != "column" && parameter != "player" {
		return ""
	}
	return NameKey(strings.TrimSuffix(value[:max(0, strings.LastIndex(value, ":"))], ":box"))
}

// Match says who a name in a file is here.
type Match struct {
	Name string
	// Player is an id, or a name that may be new.
	Player string
}

// ParseMatch reads Mum:Aunt Sue.
func ParseMatch(text string) (match Match, err error) {
	colon := strings.LastIndex(text, ":")
	if colon <= 0 {
		return match, problem.Invalid.New("import.match", text)
	}
	if match.Name, match.Player = text[:colon], strings.TrimSpace(text[colon+1:]); !IsID(match.Player) {
		match.Player, err = CleanPlayerName(match.Player)
	}
	return match, err
}

// NameInFile is what an import makes of a name.
type NameInFile struct {
	Name, Player string
	IsNew        bool
}
