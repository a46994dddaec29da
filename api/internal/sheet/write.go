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
func Write(out io.Writer, games iter.Seq2[*domain.Record, error]) error {
	header := []string{"game_id", "played_on", "game_name", "rules", "player", "total", "upper_bonus", "yahtzee_bonus"}
	for _, rules := range ruleSets {
		for _, box := range rules.Boxes {
			if !slices.Contains(header, string(box.ID)) {
				header = append(header, string(box.ID))
			}
		}
	}
	if _, err := io.WriteString(out, byteOrderMark); err != nil {
		return err
	}
	rows := csv.NewWriter(out)
	rows.UseCRLF = true
	if err := rows.Write(header); err != nil {
		return err
	}
	for game, err := range games {
		if err != nil {
			return err
		}
		for _, seat := range game.Seats {
			if game.Status() != scoring.Finished || seat.Left {
				continue
			}
			if err := rows.Write(seatRow(header, game, seat)); err != nil {
				return err
			}
		}
	}
	rows.Flush()
	return rows.Error()
}

func seatRow(header []string, game *domain.Record, seat scoring.Seat) []string {
	cells := make([]string, len(header))
	copy(cells, []string{
		game.ID, string(game.PlayedOn), escape(game.Name), game.Rules.ID, escape(seat.Name), strconv.Itoa(seat.Total()),
	})
	if seat.Entry == scoring.FromTotal {
		return cells
	}
	set := func(column string, points int) { cells[slices.Index(header, column)] = strconv.Itoa(points) }
	set("upper_bonus", seat.Card.Totals().UpperBonus)
	set("yahtzee_bonus", seat.Card.Totals().YahtzeeBonus)
	for place, box := range game.Rules.Boxes {
		points, _ := seat.Card.At(place)
		set(string(box.ID), points)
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
