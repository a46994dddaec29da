// Package language says the server's messages in the language that a client asks for.
package language

import (
	"fmt"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	tags "golang.org/x/text/language"

	"dicepad/scoring"
	"dicepad/scoring/locale"
)

// The headers that ask for a language, and name it.
const (
	HeaderAccept  = "Accept-Language"
	HeaderContent = "Content-Language"
)

// Language is a catalogue, and its tag.
type Language struct {
	locale.Catalogue
	tag string
}

// For returns the language that a request asks for, and marks the reply as being in it.
func For(c echo.Context) *Language {
	l, header := preferred(strings.Join(c.Request().Header.Values(HeaderAccept), ",")), c.Response().Header()
	header.Set(HeaderContent, l.tag)
	if !slices.Contains(header.Values(echo.HeaderVary), HeaderAccept) {
		header.Add(echo.HeaderVary, HeaderAccept)
	}
	return l
}

// maxHeaderBytes has room for far more languages than any browser lists.
const maxHeaderBytes = 1 << 10

// preferred reads each entry by itself, so that one unknown tag does not spoil the others.
func preferred(header string) *Language {
	best, bestWeight := find(tags.English), float32(0)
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
		if catalogue, known := locale.Catalogues()[name]; known {
			return &Language{catalogue, name}
		}
	}
	return nil
}

// Say words a message, and the messages and labels within it.
func (l *Language) Say(message locale.Message) string {
	format, known := l.Messages[message.ID]
	if !known {
		return message.String()
	}
	values := slices.Clone(message.Values())
	for i, value := range values {
		switch value := value.(type) {
		case locale.Message:
			values[i] = l.Say(value)
		case *scoring.BoxRule:
			values[i] = l.Label(value)
		}
	}
	return fmt.Sprintf(format, values...)
}
