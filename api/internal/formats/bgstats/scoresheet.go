package bgstats

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"dicepad/scoring"
)

// row holds what each player wrote in it, by their scoreUuid.
type row map[string]score

// scoresheet is the rows of a play's card that dicepad does not work out itself.
type scoresheet struct {
	boxes        map[scoring.Box]row
	yahtzeeBonus row
}

// readScoresheet passes over what it cannot read. The boxes then fail to give the score, and that is reported.
func readScoresheet(text string, rules *scoring.Rules) (sheet scoresheet) {
	var written struct {
		Groups []struct {
			Rows []struct {
				Template string `json:"templateId"`
				Scores   row    `json:"scores"`
			} `json:"rows"`
		} `json:"groups"`
	}
	if json.Unmarshal([]byte(text), &written) != nil {
		return sheet
	}
	sheet.boxes = map[scoring.Box]row{}
	for _, group := range written.Groups {
		for _, r := range group.Rows {
			if face, err := strconv.Atoi(r.Template); err == nil && face >= 1 && face <= scoring.Faces {
				sheet.boxes[rules.Boxes[face-1].ID] = r.Scores
			} else if box, err := rules.ParseBox(r.Template); err == nil {
				sheet.boxes[box] = r.Scores
			} else if r.Template != "bonus" && strings.Contains(strings.ToLower(r.Template), "bonus") {
				sheet.yahtzeeBonus = r.Scores
			}
		}
	}
	return sheet
}

// seat copies the card of the player whom a seat's metaData names, if it is one that dice can give.
func (s scoresheet) seat(rules *scoring.Rules, metaData string) (scoring.Seat, bool) {
	var player struct {
		UUID string `json:"scoreUuid"`
	}
	if len(s.boxes) == 0 || json.Unmarshal([]byte(metaData), &player) != nil {
		return scoring.Seat{}, false
	}
	card := rules.CardToCopy()
	for _, box := range rules.Boxes {
		points, ok := s.boxes[box.ID].pointsOf(player.UUID)
		var err error
		if card, err = card.With(box.ID, points); err != nil || !ok {
			return scoring.Seat{}, false
		}
	}
	bonus, ok := s.yahtzeeBonus.pointsOf(player.UUID)
	card, err := card.WithYahtzeeBonus(bonus)
	if err != nil || !ok {
		return scoring.Seat{}, false
	}
	seat, err := scoring.BoxesSeat(card)
	return seat, err == nil
}

// pointsOf takes a blank for a scratch.
func (r row) pointsOf(player string) (int, bool) { return cmp.Or(r[player], "0").points() }
