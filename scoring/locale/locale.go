// Package locale holds all that dicepad says to its users, in a catalogue for each language.
package locale

import (
	"embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
)

// Message is something said to a user, in no language yet. Two messages can be compared with ==.
type Message struct {
	ID string

	values [maxValues]any
	count  int
}

const maxValues = 4

// Say returns the message that has the id. It takes up to four values: numbers, users' own text, or further messages.
func Say(id string, values ...any) Message {
	m := Message{ID: id}
	m.count = copy(m.values[:], values)
	return m
}

// Values returns what was given to Say.
func (m Message) Values() []any { return m.values[:m.count] }

// String says the message in English.
func (m Message) String() string {
	return fmt.Sprintf(Catalogues()[English].Messages[m.ID], m.Values()...)
}

// English is the tag of the language that stands in for any other.
const English = "en"

// Catalogue is the words of one language.
type Catalogue struct {
	// Labels are the built-in boxes' labels, by their English.
	Labels map[string]string `json:"labels"`
	// Messages are fmt formats, by id.
	Messages map[string]string `json:"messages"`
}

//go:embed catalogues/*.json
var files embed.FS

// Catalogues returns each language's catalogue, by its tag.
var Catalogues = sync.OnceValue(func() map[string]Catalogue {
	catalogues := map[string]Catalogue{}
	entries, _ := files.ReadDir("catalogues") // embedded files can always be read
	for _, entry := range entries {
		var catalogue Catalogue
		content, _ := files.ReadFile("catalogues/" + entry.Name())
		if err := json.Unmarshal(content, &catalogue); err != nil {
			panic(fmt.Errorf("%s: %w", entry.Name(), err))
		}
		catalogues[strings.TrimSuffix(entry.Name(), ".json")] = catalogue
	}
	return catalogues
})
