// Package bgstats reads the exports of the app BG Stats, which hold all that its owner plays.
package bgstats

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
)

type player struct {
	ID        int    `json:"id"`
	Name      string `json:"name"`
	Anonymous bool   `json:"isAnonymous"`
}

// title is a game on the shelf. A play is what dicepad calls a game.
type title struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	BGGID int    `json:"bggId"`
}

type play struct {
	UUID       string `json:"uuid"`
	Title      int    `json:"gameRefId"`
	Date       string `json:"playDate"` // 2024-03-14 20:00:00, in no zone
	Ignored    bool   `json:"ignored"`
	Teams      bool   `json:"usesTeams"`
	Comments   string `json:"comments"`
	Seats      []seat `json:"playerScores"`
	Scoresheet string `json:"scoresheet"` // JSON
}

type seat struct {
	Player   int    `json:"playerRefId"`
	Score    score  `json:"score"`
	Winner   bool   `json:"winner"`
	MetaData string `json:"metaData"` // JSON
}

// score is what was typed, which may be a sum.
type score string

// UnmarshalJSON takes a string or null, and leaves anything else as it is written, so that a number reads too.
func (s *score) UnmarshalJSON(value []byte) error {
	var text string
	if json.Unmarshal(value, &text) != nil {
		text = string(value)
	}
	*s = score(strings.TrimSpace(text))
	return nil
}

const maxScoreBytes = 500

var (
	// sum may end in a sign, as when the next number was never typed.
	sum  = regexp.MustCompile(`^[+-]?\d{1,6}(\s*[+-][\s+-]*\d{1,6})*[\s+-]*$`)
	term = regexp.MustCompile(`([\s+-]*)(\d+)`)
)

// points works a sum out: 12+30, 12+30+ or 9--9.
func (s score) points() (points int, ok bool) {
	if len(s) > maxScoreBytes || !sum.MatchString(string(s)) {
		return 0, false
	}
	for _, parts := range term.FindAllStringSubmatch(string(s), -1) {
		number, _ := strconv.Atoi(parts[2]) // a few digits
		if strings.Count(parts[1], "-")%2 == 1 {
			number = -number
		}
		points += number
	}
	return points, true
}
