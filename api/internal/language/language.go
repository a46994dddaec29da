// Package language says the server's messages in the language that a client asks for.
// English stands with the code that says it. Every other language is one file in catalogues/.
package language

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"
	tags "golang.org/x/text/language"

	"dicepad/scoring"
)

// The headers that ask for a language, and name it.
const (
	HeaderAccept  = "Accept-Language"
	HeaderContent = "Content-Language"
)

// Language is a catalogue. Whatever it lacks stays English.
type Language struct {
	// Labels are the built-in boxes' labels, by their English.
	Labels map[string]string `json:"labels"`
	// Messages are fmt formats, by id.
	Messages map[string]string `json:"messages"`

	tag tags.Tag
}

//go:embed catalogues/*.json
var catalogues embed.FS

var english = &Language{tag: tags.English}

// all has English first. A catalogue that cannot be read fails this package's tests.
var all = sync.OnceValue(func() []*Language {
	languages := []*Language{english}
	files, _ := catalogues.ReadDir("catalogues")
	for _, file := range files {
		l := &Language{tag: tags.MustParse(strings.TrimSuffix(file.Name(), ".json"))}
		content, _ := catalogues.ReadFile("catalogues/" + file.Name())
		if err := json.Unmarshal(content, l, json.RejectUnknownMembers(true)); err != nil {
			panic(fmt.Errorf("%s: %w", file.Name(), err))
		}
		languages = append(languages, l)
	}
	return languages
})

// For returns the language that a request asks for, and marks the reply as being in it.
func For(c echo.Context) *Language {
	l, header := preferred(strings.Join(c.Request().Header.Values(HeaderAccept), ",")), c.Response().Header()
	header.Set(HeaderContent, l.tag.String())
	if !slices.Contains(header.Values(echo.HeaderVary), HeaderAccept) {
		header.Add(echo.HeaderVary, HeaderAccept)
	}
	return l
}

// maxHeaderBytes has room for far more languages than any browser lists.
const maxHeaderBytes = 1 << 10

// preferred reads each entry by itself, so that one unknown tag does not spoil the others.
func preferred(header string) *Language {
	best, bestWeight := english, float32(0)
	for entry := range strings.SplitSeq(header[:min(len(header), maxHeaderBytes)], ",") {
		wanted, weights, _ := tags.ParseAcceptLanguage(entry)
		if len(wanted) == 0 || weights[0] <= bestWeight {
			continue
		}
		if l := find(wanted[0]); l != nil {
			best, bestWeight = l, weights[0]
		}
	}
	return best
}

// find takes de for de-AT.
func find(tag tags.Tag) *Language {
	base, _, _ := tag.Raw()
	for _, name := range []string{tag.String(), base.String()} {
		if place := slices.IndexFunc(all(), func(l *Language) bool { return l.tag.String() == name }); place >= 0 {
			return all()[place]
		}
	}
	return nil
}

// Say words a message, and the messages and labels within it.
func (l *Language) Say(message scoring.Message) string {
	format, known := l.Messages[message.ID]
	if !known {
		return message.String()
	}
	values := slices.Clone(message.Values())
	for i, value := range values {
		if inner, ok := value.(scoring.Message); ok {
			values[i] = l.Say(inner)
		} else if label, ok := value.(string); ok && message.ID == labelMessage {
			values[i] = l.label(label)
		}
	}
	return fmt.Sprintf(format, values...)
}
