package archive

import (
	"cmp"
	"io"
	"iter"
	"slices"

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
	w := &writer{out: out}
	w.put(`{"format":`, FormatName)
	w.put(`,"version":`, formatVersion)
	if home := contents.Household; home != (domain.Household{}) {
		w.put(`,"household":`, household{home.Name, home.TimeZone})
	}
	for _, set := range contents.Rules {
		w.list(set)
	}
	w.text(",\n\"games\":[")
	separator := "\n"
	for record, err := range contents.Games {
		if err := cmp.Or(w.err, err); err != nil {
			return err
		}
		w.put(separator, gameOf(record))
		w.list(domain.RuleSet{Rules: record.Rules})
		separator = ",\n"
	}
	w.text("\n]")
	if contents.Damaged != nil && len(contents.Damaged()) > 0 {
		w.put(",\n\"damaged\":", contents.Damaged())
	}

	// Players and rule sets come last, so as to include what happened while the games were being written.
	if contents.Players != nil {
		records, err := contents.Players()
		if err != nil {
			return err
		}
		players := make([]player, len(records))
		for i, record := range records {
			players[i] = player(record)
		}
		w.put(",\n\"players\":", players)
	}
	w.put(",\n\"rules\":", w.sets)
	w.text("}\n")
	return w.err
}

// writer writes nothing after its first error.
type writer struct {
	out io.Writer
	err error
	// sets are the household's rule sets, and any other that a game turned out to have.
	sets []ruleSet
}

func (w *writer) text(text string) {
	if w.err == nil {
		_, w.err = io.WriteString(w.out, text)
	}
}

func (w *writer) put(prefix string, value any) {
	if w.text(prefix); w.err == nil {
		w.err = json.MarshalWrite(w.out, value, json.Deterministic(true))
	}
}

func (w *writer) list(set domain.RuleSet) {
	if domain.IsRulesID(set.ID) && !slices.ContainsFunc(w.sets, func(s ruleSet) bool { return s.ID == set.ID }) {
		w.sets = append(w.sets, ruleSet{set.ID, set.Base, set.Archived, set.Definition()})
	}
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
