package archive

import (
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// Contents is all of a household that is exported.
type Contents struct {
	Household domain.Household
	Rules     []domain.RuleSet
	Games     iter.Seq2[*domain.Record, error]
	// Players is asked after the last game. If it is nil, the file has only the names in its games.
	Players func() ([]domain.PlayerRecord, error)
	// Damaged, if set, is asked after the last game for the ids of those that were left out.
	Damaged func() []string
}

// ForAGuest is one game, with its players' present names and its rule set, and nothing else of its household.
// The base is the built-in rule set that a house rule set goes back to.
func ForAGuest(game domain.Record, players []domain.PlayerRecord, base string) (contents Contents) {
	contents.Rules = []domain.RuleSet{{Rules: game.Rules, Base: base}}
	game.Note, game.ClientID, game.NextGame = "", "", ""
	contents.Players = func() ([]domain.PlayerRecord, error) { return players, nil }
	contents.Games = func(yield func(*domain.Record, error) bool) { yield(&game, nil) }
	return contents
}

// Write streams a household, with a line for each game.
func Write(out io.Writer, contents Contents) error {
	if _, err := fmt.Fprintf(out, `{"format":%q,"version":%d`, FormatName, formatVersion); err != nil {
		return err
	}
	if home := contents.Household; home != (domain.Household{}) {
		if err := writeAfter(out, `,"household":`, household{home.Name, home.TimeZone}); err != nil {
			return err
		}
	}
	// Players and rule sets come last, so as to include what happened while the games were being written.
	sets, err := writeGames(out, contents)
	if err != nil {
		return err
	}
	if contents.Damaged != nil && len(contents.Damaged()) > 0 {
		if err := writeAfter(out, ",\n\"damaged\":", contents.Damaged()); err != nil {
			return err
		}
	}
	if err := writePlayers(out, contents); err != nil {
		return err
	}
	if err := writeAfter(out, ",\n\"rules\":", sets); err != nil {
		return err
	}
	_, err = io.WriteString(out, "}\n")
	return err
}

func writePlayers(out io.Writer, contents Contents) error {
	if contents.Players == nil {
		return nil
	}
	records, err := contents.Players()
	if err != nil {
		return err
	}
	players := make([]player, len(records))
	for i, record := range records {
		players[i] = player(record)
	}
	return writeAfter(out, ",\n\"players\":", players)
}

// writeGames returns the household's rule sets, and any other that a game turned out to have.
func writeGames(out io.Writer, contents Contents) (sets []ruleSet, err error) {
	listed := map[string]bool{}
	list := func(set domain.RuleSet) {
		if domain.IsRulesID(set.ID) && !listed[set.ID] {
			listed[set.ID] = true
			sets = append(sets, ruleSet{set.ID, set.Base, set.Archived, set.Definition()})
		}
	}
	for _, set := range contents.Rules {
		list(set)
	}
	if _, err := io.WriteString(out, ",\n\"games\":["); err != nil {
		return nil, err
	}
	separator := "\n"
	for record, err := range contents.Games {
		if err != nil {
			return nil, err
		}
		if err := writeAfter(out, separator, gameOf(record)); err != nil {
			return nil, err
		}
		list(domain.RuleSet{Rules: record.Rules})
		separator = ",\n"
	}
	_, err = io.WriteString(out, "\n]")
	return sets, err
}

func writeAfter(out io.Writer, prefix string, value any) error {
	if _, err := io.WriteString(out, prefix); err != nil {
		return err
	}
	return json.MarshalWrite(out, value, json.Deterministic(true))
}

func gameOf(r *domain.Record) game {
	g := game{
		ID: r.ID, Fingerprints: r.Fingerprints, Name: r.Name,
		Note: r.Note, Tag: r.Tag, ClientID: r.ClientID, NextGame: r.NextGame,
		Rules: r.Rules.ID, Joker: string(r.Joker), TurnOrder: string(r.Order),
		Abandoned: r.Abandoned, Deleted: r.Deleted, PlayedOn: string(r.PlayedOn),
		StartedAt: r.StartedAt, CreatedAt: r.CreatedAt, UpdatedAt: r.UpdatedAt, FinishedAt: r.FinishedAt,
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
	g.Turns = make([]turn, len(r.Turns))
	for i := range r.Turns {
		t := &r.Turns[i]
		place, _ := r.SeatOf(t.Player)
		g.Turns[i] = turn{ID: t.ID, Seat: place + 1, Dice: t.Dice.Faces(), Box: t.Box, Scratch: t.Scratch, At: t.At}
		if t.HasPoints {
			g.Turns[i].Points = &t.Points
		}
	}
	return g
}
