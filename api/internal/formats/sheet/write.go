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

const (
	rulesNameHeader = "rules_name"
	noteHeader      = "note"
	tagHeader       = "game_tag"
)

// Write streams the finished games as CSV, with a row for each player who stayed to the end.
// It has columns for the boxes of Yahtzee and Yatzy, and after those for the other rule sets in use, and any tags.
func Write(out io.Writer, inUse []*scoring.Rules, hasTags bool, games iter.Seq2[*domain.Record, error]) error {
	columns := columnsFor(inUse)
	if hasTags {
		columns.add(tagHeader)
	}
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
		finished, boxColumns := game.Status() == scoring.Finished, columns.ofBoxes(game.Rules)
		for _, seat := range game.Seats {
			if !finished || seat.Left {
				continue
			}
			if err := rows.Write(columns.row(game, seat, boxColumns)); err != nil {
				return err
			}
		}
	}
	rows.Flush()
	return rows.Error()
}

// exportColumns are the columns of an export, and where each is.
type exportColumns struct {
	headers []string
	places  map[string]int
	boxes   map[scoring.Box]int
}

func columnsFor(inUse []*scoring.Rules) *exportColumns {
	c := &exportColumns{places: map[string]int{}, boxes: map[scoring.Box]int{}}
	for header := range strings.FieldsSeq("game_id played_on game_name rules player total upper_bonus yahtzee_bonus") {
		c.add(header)
	}
	for i, rules := range slices.Concat(common, inUse) {
		prefix := ""
		if domain.IsRulesID(rules.ID) {
			prefix = boxPrefix
			c.add(rulesNameHeader)
		}
		for _, box := range rules.Boxes {
			if _, there := c.boxes[box.ID]; !there {
				c.boxes[box.ID] = c.add(prefix + string(box.ID))
			}
		}
		if i == len(common)-1 {
			c.add(noteHeader)
		}
	}
	return c
}

func (c *exportColumns) add(header string) int {
	if _, there := c.places[header]; !there {
		c.places[header] = len(c.headers)
		c.headers = append(c.headers, header)
	}
	return c.places[header]
}

func (c *exportColumns) row(game *domain.Record, seat scoring.Seat, boxColumns []int) []string {
	cells := make([]string, len(c.headers))
	copy(cells, []string{
		game.ID, string(game.PlayedOn), escape(game.Name), game.Rules.ID, escape(seat.Name), strconv.Itoa(seat.Total()),
	})
	if seat.Name == firstToStay(game).Name {
		cells[c.places[noteHeader]] = escape(game.Note)
	}
	if place, there := c.places[tagHeader]; there {
		cells[place] = escape(game.Tag)
	}
	if place, there := c.places[rulesNameHeader]; there && domain.IsRulesID(game.Rules.ID) {
		cells[place] = escape(game.Rules.Name)
	}
	if seat.Entry == scoring.FromTotal || len(boxColumns) == 0 {
		return cells
	}
	totals := seat.Card.Totals()
	cells[c.places["upper_bonus"]] = strconv.Itoa(totals.UpperBonus)
	cells[c.places["yahtzee_bonus"]] = strconv.Itoa(totals.YahtzeeBonus)
	for place, column := range boxColumns {
		points, _ := seat.Card.At(place)
		cells[column] = strconv.Itoa(points)
	}
	return cells
}

// ofBoxes gives the column of each box. A rule set that was first played after the header was written has none.
func (c *exportColumns) ofBoxes(rules *scoring.Rules) []int {
	columns := make([]int, len(rules.Boxes))
	for place := range columns {
		var there bool
		if columns[place], there = c.boxes[rules.Boxes[place].ID]; !there {
			return nil
		}
	}
	return columns
}

// firstToStay is whose row has the game's note.
func firstToStay(game *domain.Record) scoring.Seat {
	return game.Seats[slices.IndexFunc(game.Seats, func(seat scoring.Seat) bool { return !seat.Left })]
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
