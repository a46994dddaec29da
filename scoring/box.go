package scoring

import (
	"fmt"
	"strings"
	"unicode"
)

// Box is the id of a box, such as "full_house".
type Box string

// Section is the half of the card that a box is in.
type Section string

const (
	upper Section = "upper"
	lower Section = "lower"
)

// BoxRule describes one box of a rule set.
type BoxRule struct {
	ID          Box
	Label       string
	Description string

	face      int // the face that an upper box counts; 0 in the lower section
	aliases   []string
	pays      payout
	jokerPays int    // what a Joker is worth here, where the dice themselves pay nothing
	possible  uint64 // bit n is set if the box can hold n points
}

// Section says which half of the card the box is in.
func (b *BoxRule) Section() Section {
	if b.IsUpper() {
		return upper
	}
	return lower
}

// IsUpper reports whether the box counts towards the upper bonus.
func (b *BoxRule) IsUpper() bool { return b.face != 0 }

// CanHold reports whether some roll, or a scratch, writes points in the box.
func (b *BoxRule) CanHold(points int) bool {
	return points >= 0 && b.possible>>points&1 == 1
}

// withUpperBoxes puts the six boxes that every rule set shares before its own.
func withUpperBoxes(lowerBoxes ...BoxRule) []BoxRule {
	var boxes []BoxRule
	for i, label := range []string{"Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"} {
		face := i + 1
		boxes = append(boxes, BoxRule{
			ID: Box(strings.ToLower(label)), Label: label,
			Description: fmt.Sprintf("The sum of the %ds.", face),
			face:        face, pays: diceShowing(face),
		})
	}
	return append(boxes, lowerBoxes...)
}

// boxWords brings the words of a box's name to one spelling. A word stands
// before its abbreviations, because the first match wins.
var boxWords = strings.NewReplacer(
	"straight", "straight", "strait", "straight", "strt", "straight", "str", "straight",
	"small", "small", "sml", "small", "sm", "small", "short", "small", "little", "small", "low", "small",
	"large", "large", "lrg", "large", "lge", "large", "lg", "large", "long", "large", "big", "large", "high", "large",
	"ofakind", "kind", "ofkind", "kind", "oak", "kind", "alike", "kind",
	"pairs", "pair", "aces", "ones", "deuces", "twos", "6s", "sixes",
	"1", "one", "2", "two", "3", "three", "4", "four", "5", "five",
)

// spelling is the same for all the ways in which people write one box.
func spelling(name string) string {
	return boxWords.Replace(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name))
}
