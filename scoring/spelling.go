package scoring

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"dicepad/scoring/problem"
)

// ParseBox reads a box as people write it: "Full House", "fullHouse", "3 of a kind", "aces".
// On a card with several columns, the column's number comes last: "Full House 2".
func (r *Rules) ParseBox(text string) (Box, error) {
	if _, exact := r.places[Box(text)]; exact {
		return Box(text), nil
	}
	// This comes first, so that a box labelled "Chance 2" is never taken for the second Chance.
	if row, found := r.spellings[spelling(text)]; found {
		box := &r.Boxes[row]
		if len(r.Columns) > 1 {
			return "", problem.UnknownBox.New("box.no_column", box, len(r.Columns), box.ID)
		}
		return box.ID, nil
	}
	if parts := endsInColumn.FindStringSubmatch(text); parts != nil && len(r.Columns) > 1 {
		column := int(parts[2][0] - '1')
		if row, found := r.spellings[spelling(parts[1])]; found && column < len(r.Columns) {
			return r.Boxes[column*r.rows+row].ID, nil
		}
	}
	return "", r.unknownBox(text)
}

var endsInColumn = regexp.MustCompile(`^(.+?)[\s_(-]*([1-9])[\s)]*$`)

func (r *Rules) unknownBox(text string) error {
	ids := make([]Box, len(r.Boxes))
	for i := range r.Boxes {
		ids[i] = r.Boxes[i].ID
	}
	if strings.TrimSpace(text) == "" {
		return problem.UnknownBox.New("box.none", list(ids))
	}
	return problem.UnknownBox.New("box.unknown", r.Name, text, list(ids))
}

// spellingsOf knows each box by its id and its label. A box for one group of
// alike dice also answers to "five of a kind" or "pair", unless another has that name.
func spellingsOf(column []BoxRule) map[string]int {
	rows := map[string]int{}
	for row, box := range slices.Backward(column) {
		if box.IsUpper() || len(box.lower.Needs.Groups) != 1 {
			continue
		}
		size := box.lower.Needs.Groups[0]
		rows[spelling(fmt.Sprint(size, " of a kind"))] = row
		if size == 2 {
			rows[spelling("pair")] = row
		}
	}
	for row, box := range column {
		rows[spelling(string(box.ID))] = row
		rows[spelling(box.Label)] = row
	}
	return rows
}

// boxWords brings the words of a box's name to one spelling. A word stands
// before its abbreviations, because the first match wins.
var boxWords = strings.NewReplacer(
	"straight", "straight", "strait", "straight", "strt", "straight", "str", "straight",
	"small", "small", "sml", "small", "sm", "small", "short", "small", "little", "small", "low", "small",
	"large", "large", "lrg", "large", "lge", "large", "lg", "large", "long", "large", "big", "large", "high", "large",
	"ofakind", "kind", "ofkind", "kind", "oak", "kind", "alike", "kind",
	"pairs", "pair", "aces", "ones", "deuces", "twos", "6s", "sixes",
	"1", "one", "2", "two", "3", "three", "4", "four", "5", "five", "6", "six",
)

// spelling is the same for all the ways in which people write one box.
func spelling(name string) string {
	bare := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	return cmp.Or(boxWords.Replace(bare), strings.TrimSpace(name)) // a label may be all symbols
}
