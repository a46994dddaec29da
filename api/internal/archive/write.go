package archive

import (
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// Write streams a household, with a line for each game.
func Write(
	out io.Writer, home domain.Household, players []domain.PlayerRecord, games iter.Seq2[*domain.Record, error],
) error {
	listed := make([]player, len(players))
	for i, record := range players {
		listed[i] = player(record)
	}
	opening := fmt.Sprintf(`{"format":%q,"version":%d,"household":`, formatName, formatVersion)
	if err := writeAfter(out, opening, household{home.Name, home.TimeZone}); err != nil {
		return err
	}
	if err := writeAfter(out, ",\n\"players\":", listed); err != nil {
		return err
	}
	if _, err := io.WriteString(out, ",\n\"games\":["); err != nil {
		return err
	}
	separator := "\n"
	for record, err := range games {
		if err != nil {
			return err
		}
		if err := writeAfter(out, separator, gameOf(record)); err != nil {
			return err
		}
		separator = ",\n"
	}
	_, err := io.WriteString(out, "\n]}\n")
	return err
}

func writeAfter(out io.Writer, prefix string, value any) error {
	encoded, err := json.Marshal(value, json.Deterministic(true))
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s", prefix, encoded)
	}
	return err
}

func gameOf(r *domain.Record) game {
	g := game{
		ID: r.ID, Fingerprints: r.Fingerprints, Name: r.Name,
		Rules: r.Rules.ID, Joker: string(r.Joker), TurnOrder: string(r.Order),
		Abandoned: r.Abandoned, Deleted: r.Deleted, PlayedOn: string(r.PlayedOn),
		CreatedAt: r.CreatedAt, UpdatedAt: r.UpdatedAt, FinishedAt: r.FinishedAt,
	}
	for _, s := range r.Seats {
		written := seat{Name: s.Name, Left: s.Left, Entry: s.Entry, Total: s.Total()}
		if s.Entry == scoring.FromBoxes {
			written.Boxes, written.YahtzeeBonus = map[string]*int{}, s.Card.Totals().YahtzeeBonus
			for place, box := range r.Rules.Boxes {
				points, _ := s.Card.At(place)
				written.Boxes[string(box.ID)] = &points
			}
		}
		g.Players = append(g.Players, written)
	}
	for _, t := range r.Turns {
		place, _ := r.SeatOf(t.Player)
		g.Turns = append(g.Turns, turn{
			ID: t.ID, Seat: place + 1, Dice: t.Dice[:], Box: t.Box, Scratch: t.Scratch, At: t.At,
		})
	}
	return g
}
