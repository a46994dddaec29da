package importing

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// Holdings is what a household has already.
type Holdings struct {
	Players []domain.Player
	Rules   []domain.RuleSet
	Games   []Game
	Imports []PastImport // the newest first
}

// Game is as much of a stored game as it takes to know it again.
type Game struct {
	Fingerprints []string // its id is the last
	ImportID     string
	ClientID     string
	Rules        string
	PlayedOn     domain.Day
	Finished     bool
	HasTurns     bool
	Seats        []Seat
	// Results is known only for the import of an export.
	Results Results
}

// Seat is a player's part in a stored game.
type Seat struct {
	Player string
	Total  int
	Left   bool
}

// Results is equal for games in which the same players have the same cards, in whatever seats.
type Results [sha256.Size]byte

// ResultsOf sums a game up. who returns something equal for seats of one player.
func ResultsOf(game scoring.Game, who func(scoring.Seat) string) Results {
	cards := make([]string, len(game.Seats))
	for i, seat := range game.Seats {
		card := fmt.Appendln(nil, who(seat), seat.Left, seat.Total())
		for place := range game.Rules.Boxes {
			if points, filled := seat.Card.At(place); filled {
				card = strconv.AppendInt(card, int64(points), 10)
			}
			card = append(card, ',')
		}
		cards[i] = string(card)
	}
	slices.Sort(cards)
	return sha256.Sum256(fmt.Append(nil, game.Abandoned, cards))
}

func (g *Game) id() string { return g.Fingerprints[len(g.Fingerprints)-1] }

func (g *Game) seats(player string) bool {
	return slices.ContainsFunc(g.Seats, func(seat Seat) bool { return seat.Player == player })
}

func (p *Plan) index(has Holdings) {
	for i, game := range has.Games {
		for _, fingerprint := range game.Fingerprints {
			p.seen[fingerprint] = &has.Games[i]
		}
		p.clients[game.ClientID] = true
	}
	for _, player := range has.Players {
		heir := player.LeadsTo()
		p.players[player.NameKey], p.names[player.ID] = heir, player.Name
		p.Known[player.NameKey], p.byID[player.ID] = player.ID, heir
		p.spellings[domain.SpellingKey(player.NameKey)] = player.Name
		for id := range strings.FieldsSeq(player.ForeignIDs) {
			p.byID[id] = heir
		}
		for _, key := range player.Formerly() {
			p.formerly[key] = append(p.formerly[key], heir)
		}
	}
}
