package scoring

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
)

// Joker is the setting that says where an extra Yahtzee may go.
type Joker string

const (
	// forcedJoker sends the roll to its upper box, then to a lower box, then to any upper box.
	forcedJoker Joker = "forced"
	// freeJoker allows any box, with Joker values once the roll's upper box is filled.
	freeJoker Joker = "free"
	// noJoker treats the roll as an ordinary one, with no bonus.
	noJoker Joker = "none"
)

// maxBoxes is the size of the largest card that a rule set may have.
const maxBoxes = 16

// Rules is a rule set: data that Card reads. A new one is a file that calls register.
type Rules struct {
	ID             string
	Name           string
	Boxes          []BoxRule // in card order, the upper boxes first; stored cards rely on it
	UpperThreshold int
	UpperBonus     int
	YahtzeeBonus   int
	Jokers         []Joker // the first is the default
	FiveAlikeBox   Box

	places    map[Box]int
	spellings map[string]Box
}

var ruleSets []*Rules

// register completes a rule set with what follows from its data, and makes it known.
func register(r *Rules) *Rules {
	r.places = map[Box]int{}
	r.spellings = map[string]Box{}
	rolls := distinctRolls()
	for i := range r.Boxes {
		box := &r.Boxes[i]
		r.places[box.ID] = i
		for _, name := range append([]string{string(box.ID), box.Label}, box.aliases...) {
			r.spellings[spelling(name)] = box.ID
		}
		box.possible = 1 | 1<<box.jokerPays
		for _, dice := range rolls {
			box.possible |= 1 << box.pays(tallyOf(dice))
		}
	}
	ruleSets = append(ruleSets, r)
	return r
}

// RuleSets lists every rule set.
func RuleSets() []*Rules { return slices.Clone(ruleSets) }

// DefaultRules is the rule set of whatever names none.
func DefaultRules() *Rules { return yahtzee }

// ParseRules finds a rule set by its id. No text means the default.
func ParseRules(text string) (*Rules, error) {
	if text == "" {
		return DefaultRules(), nil
	}
	var ids []string
	for _, r := range ruleSets {
		if strings.EqualFold(r.ID, text) {
			return r, nil
		}
		ids = append(ids, r.ID)
	}
	return nil, refuse(Invalid, say("rules.unknown", text, list(ids)))
}

// ParseJoker finds one of the rule set's Joker settings. No text means its default.
func (r *Rules) ParseJoker(text string) (Joker, error) {
	joker, ok := choose(cmp.Or(text, string(r.Jokers[0])), r.Jokers)
	if !ok {
		return "", refuse(Invalid, say("joker.unknown", text, r.Name, list(r.Jokers)))
	}
	return joker, nil
}

// ParseBox reads a box as people write it: "Full House", "fullHouse", "3 of a kind", "aces".
func (r *Rules) ParseBox(text string) (Box, error) {
	if _, exact := r.places[Box(text)]; exact {
		return Box(text), nil
	}
	if box, ok := r.spellings[spelling(text)]; ok {
		return box, nil
	}
	return "", r.unknownBox(text)
}

func (r *Rules) unknownBox(text string) error {
	ids := make([]Box, len(r.Boxes))
	for i := range r.Boxes {
		ids[i] = r.Boxes[i].ID
	}
	if strings.TrimSpace(text) == "" {
		return refuse(UnknownBox, say("box.none", list(ids)))
	}
	return refuse(UnknownBox, say("box.unknown", r.Name, text, list(ids)))
}

// highestTotal is the total of a perfect game.
func (r *Rules) highestTotal() int {
	total := r.UpperBonus + r.YahtzeeBonus*(len(r.Boxes)-1)
	for i := range r.Boxes {
		total += bits.Len64(r.Boxes[i].possible) - 1
	}
	return total
}

// choose finds text among the values of a setting.
func choose[T ~string](text string, values []T) (value T, ok bool) {
	for _, value := range values {
		if strings.EqualFold(string(value), text) {
			return value, true
		}
	}
	return "", false
}

func list[T ~string](values []T) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return strings.Join(texts, ", ")
}
