package scoring

import "errors"

// Most of a card and of a rule set is unexported, so JSON would drop it and bring a game back with no score.
var errNoJSON = errors.New("scoring: a game, a card or a rule set cannot pass through JSON: " +
	"keep the Definition, the players and the turns, and Replay them")

// MarshalJSON always fails.
func (Card) MarshalJSON() ([]byte, error) { return nil, errNoJSON }

// UnmarshalJSON always fails.
func (*Card) UnmarshalJSON([]byte) error { return errNoJSON }

// MarshalJSON always fails. Marshal the Definition instead.
func (*Rules) MarshalJSON() ([]byte, error) { return nil, errNoJSON }

// UnmarshalJSON always fails. Unmarshal a Definition instead.
func (*Rules) UnmarshalJSON([]byte) error { return errNoJSON }
