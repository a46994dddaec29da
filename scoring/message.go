package scoring

import "fmt"

// Message is something said to a user. Its ID and Values are enough to say it in another language.
type Message struct {
	ID string
	// Values are numbers, users' own text, or further Messages.
	Values []any

	english string
}

// String says the message in English.
func (m Message) String() string { return fmt.Sprintf(m.english, m.Values...) }

// Phrasebook holds the English of one package's messages, as fmt formats by id.
type Phrasebook map[string]string

// Say returns the message that has the id.
func (p Phrasebook) Say(id string, values ...any) Message {
	return Message{ID: id, Values: values, english: p[id]}
}
