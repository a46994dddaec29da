package importing

import (
	"cmp"
	"slices"

	"dicepad/models/domain"
)

// Holdings is what a household has already.
type Holdings struct {
	Players []Player
	Rules   []domain.RuleSet
	Games   []Game
}

// Player is a player of the household, or a name that leads to one.
type Player struct {
	ID         string
	Name       string
	NameKey    string
	FormerKeys []string
	MergedInto string
}

// Game is as much of a stored game as it takes to know it again.
type Game struct {
	Fingerprints []string // its id is one
	ClientID     string
	Rules        string
	PlayedOn     domain.Day
	Finished     bool
	Seats        []Seat
}

// Seat is a player's part in a stored game.
type Seat struct {
	Player string
	Total  int
	Left   bool
}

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
		heir := cmp.Or(player.MergedInto, player.ID)
		p.players[player.NameKey], p.names[player.ID] = heir, player.Name
		for _, key := range player.FormerKeys {
			p.formerly[key] = append(p.formerly[key], heir)
		}
	}
}
