package scoring

import "fmt"

// Message is something said to a user. Its ID and Values are enough to say it in another language.
// Two messages can be compared with ==.
type Message struct {
	ID string

	english string
	values  [maxValues]any
	count   int
}

const maxValues = 4

// Values are numbers, users' own text, or further Messages.
func (m Message) Values() []any { return m.values[:m.count] }

// String says the message in English.
func (m Message) String() string { return fmt.Sprintf(m.english, m.Values()...) }

// Phrasebook holds the English of one package's messages, as fmt formats by id.
type Phrasebook map[string]string

// Say returns the message that has the id. It takes up to four values.
func (p Phrasebook) Say(id string, values ...any) Message {
	m := Message{ID: id, english: p[id]}
	m.count = copy(m.values[:], values)
	return m
}
