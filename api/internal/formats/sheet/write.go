package sheet

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// byteOrderMark makes Excel read the file as UTF-8.
const byteOrderMark = "\ufeff"

// Write streams the finished games as CSV, with a row for each player who stayed to the end.
// It has columns for the boxes of Yahtzee and Yatzy, and after those for the other rule sets in use, and any tags.
func Write(out io.Writer, inUse []*scoring.Rules, hasTags bool, games iter.Seq2[*domain.Record, error]) error {
	columns := columnsFor(inUse, hasTags)
	if _, err := io.WriteString(out, byteOrderMark); err != nil {
		return err
	}
	rows := csv.NewWriter(out)
	rows.UseCRLF = true
	if err := rows.Write(columns.headers); err != nil {
		return err
	}
	for game, err := range games {
		if err != nil {
			return err
		}
		if game.Status() != scoring.Finished {
			continue
		}
		stayed := slices.DeleteFunc(slices.Clone(game.Seats), func(seat scoring.Seat) bool { return seat.Left })
		for i, seat := range stayed {
			cells := columns.row(game, seat)
			if i == 0 {
				cells[columns.note] = escape(game.Note)
			}
			if err := rows.Write(cells); err != nil {
				return err
			}
		}
	}
	rows.Flush()
	return rows.Error()
}

// exportColumns are the columns of an export, and where each is. One that it lacks is at 0.
type exportColumns struct {
	headers              []string
	boxes                map[scoring.Box]int
	note, tag, rulesName int
}

func columnsFor(inUse []*scoring.Rules, hasTags bool) (c exportColumns) {
	c.headers = strings.Fields("game_id played_on game_name rules player total upper_bonus yahtzee_bonus")
	c.boxes = map[scoring.Box]int{}
	add := func(place int, header string) int {
		if place == 0 {
			place, c.headers = len(c.headers), append(c.headers, header)
		}
		return place
	}
	for i, rules := range slices.Concat(common, inUse) {
		prefix := ""
		if domain.IsRulesID(rules.ID) {
			prefix, c.rulesName = boxPrefix, add(c.rulesName, "rules_name")
		}
		for _, box := range rules.Boxes {
			c.boxes[box.ID] = add(c.boxes[box.ID], prefix+string(box.ID))
		}
		if i == len(common)-1 {
			c.note = add(c.note, "note")
		}
	}
	if hasTags {
		c.tag = add(c.tag, "game_tag")
	}
	return c
}

// row has only the total if the rule set was first played after the header was written, and so lacks columns.
func (c exportColumns) row(game *domain.Record, seat scoring.Seat) []string {
	cells := make([]string, len(c.headers))
	next := copy(cells, []string{
		game.ID, string(game.PlayedOn), escape(game.Name), game.Rules.ID, escape(seat.Name), strconv.Itoa(seat.Total()),
	})
	if c.tag > 0 {
		cells[c.tag] = escape(game.Tag)
	}
	if c.rulesName > 0 && domain.IsRulesID(game.Rules.ID) {
		cells[c.rulesName] = escape(game.Rules.Name)
	}
	lacksColumn := func(box scoring.BoxRule) bool { return c.boxes[box.ID] == 0 }
	if seat.Entry == scoring.FromTotal || slices.ContainsFunc(game.Rules.Boxes, lacksColumn) {
		return cells
	}
	totals := seat.Card.Totals()
	cells[next], cells[next+1] = strconv.Itoa(totals.UpperBonus), strconv.Itoa(totals.YahtzeeBonus)
	for place, box := range game.Rules.Boxes {
		points, _ := seat.Card.At(place)
		cells[c.boxes[box.ID]] = strconv.Itoa(points)
	}
	return cells
}

// escape puts an apostrophe before text that a spreadsheet would run as a formula,
// and before an apostrophe, so that unescape can tell the two apart.
func escape(text string) string {
	if first, _ := utf8.DecodeRuneInString(text); strings.ContainsRune("=+-@'＝＋－＠", first) {
		return "'" + text
	}
	return text
}

func unescape(text string) string {
	if bare := strings.TrimPrefix(text, "'"); escape(bare) == text {
		return bare
	}
	return text
}
