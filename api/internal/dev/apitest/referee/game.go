package referee

import "slices"

// Game is who sits where, and the turns that stand. A method that refuses changes nothing.
type Game struct {
	Rules   Rules
	Joker   Joker
	Order   string   // "seats" or "any"
	Players []string // in seat order
	Left    []string
	Turns   []Turn // oldest first
}

// Turn is a player's move.
type Turn struct {
	ID     int    `json:"-"`
	Player string `json:"player"`
	Move
}

// kept returns a turn as it stands once allowed: points beside dice or a scratch were only a check.
func (t Turn) kept() Turn {
	if t.Dice != nil || t.Scratch {
		t.Points = nil
	}
	return t
}

// replay plays one player's turns on an empty card. It stops at the first that is illegal, and returns its place.
func (g *Game) replay(player string, turns []Turn) (card Card, stoppedAt int, refusal Refusal) {
	card = NewCard(g.Rules, g.Joker)
	for place, turn := range turns {
		if turn.Player != player {
			continue
		}
		if _, refusal = card.write(turn.Move); !refusal.Allowed() {
			return card, place, refusal
		}
	}
	return card, len(turns), refusal
}

// Card returns a player's card.
func (g *Game) Card(player string) Card { return g.CardBefore(player, len(g.Turns)) }

// CardBefore returns a player's card as it was before the turn at a place in Turns.
func (g *Game) CardBefore(player string, place int) Card {
	card, _, _ := g.replay(player, g.Turns[:place])
	return card
}

func (g *Game) hasLeft(player string) bool { return slices.Contains(g.Left, player) }

func (g *Game) staying() []string { return slices.DeleteFunc(slices.Clone(g.Players), g.hasLeft) }

// Next returns the first of those with the fewest boxes filled, or "" once the game is finished.
func (g *Game) Next() (next string) {
	fewest := len(g.Rules.Boxes)
	for _, player := range g.staying() {
		if filled := g.Card(player).filled(); filled < fewest {
			next, fewest = player, filled
		}
	}
	return next
}

func (g *Game) finished() bool { return g.Next() == "" }

// MayRoll says whether a player has a turn to come.
func (g *Game) MayRoll(player string) Refusal {
	switch {
	case g.finished():
		return Refusal{Code: "game_over"}
	case g.hasLeft(player) || g.Card(player).full():
		return Refusal{Code: "player_done"}
	default:
		return Refusal{}
	}
}

// Play adds a turn.
func (g *Game) Play(turn Turn) Refusal {
	if refusal := g.MayRoll(turn.Player); !refusal.Allowed() {
		return refusal
	}
	if g.Order == "seats" && turn.Player != g.Next() {
		return Refusal{Code: "not_your_turn"}
	}
	_, _, refusal := g.Card(turn.Player).Play(turn.Move)
	if refusal.Allowed() {
		g.Turns = append(g.Turns, turn.kept())
	}
	return refusal
}

// Undo takes back the turn at a place in Turns.
func (g *Game) Undo(place int) Refusal {
	for _, later := range g.Turns[place+1:] {
		if later.Player == g.Turns[place].Player {
			return Refusal{Code: "correction_conflict", Turn: later.ID}
		}
	}
	g.Turns = slices.Delete(g.Turns, place, place+1)
	return Refusal{}
}

// Erase rubs any turn out, if its player's later ones stay legal.
func (g *Game) Erase(place int) Refusal {
	turns := slices.Delete(slices.Clone(g.Turns), place, place+1)
	if _, stoppedAt, refusal := g.replay(g.Turns[place].Player, turns); !refusal.Allowed() {
		return Refusal{Code: "correction_conflict", Turn: turns[stoppedAt].ID}
	}
	g.Turns = turns
	return Refusal{}
}

// HandOver puts another name on a player's card.
func (g *Game) HandOver(player, to string) Refusal {
	if to != player && slices.Contains(g.Players, to) {
		return Refusal{Code: "conflict"}
	}
	g.Players[slices.Index(g.Players, player)] = to
	if g.hasLeft(player) {
		g.Left = append(without(g.Left, player), to)
	}
	for i := range g.Turns {
		if g.Turns[i].Player == player {
			g.Turns[i].Player = to
		}
	}
	return Refusal{}
}

// Copy returns a game that nothing done to this one changes.
func (g *Game) Copy() Game {
	copied := *g
	copied.Players, copied.Left, copied.Turns = slices.Clone(g.Players), slices.Clone(g.Left), slices.Clone(g.Turns)
	return copied
}

// Join seats a player last.
func (g *Game) Join(player string) Refusal {
	if g.finished() {
		return Refusal{Code: "game_over"}
	}
	g.Players = append(g.Players, player)
	return Refusal{}
}

// Leave takes a player out of the running.
func (g *Game) Leave(player string) Refusal {
	if g.finished() {
		return Refusal{Code: "game_over"}
	}
	if g.Card(player).full() || len(g.staying()) == 1 {
		return Refusal{Code: "conflict"}
	}
	g.Left = append(g.Left, player)
	return Refusal{}
}

// Return brings back a player who left.
func (g *Game) Return(player string) { g.Left = without(g.Left, player) }

// Reseat moves a player to a seat, counted from 1.
func (g *Game) Reseat(player string, seat int) {
	g.Players = slices.Insert(without(g.Players, player), seat-1, player)
}

func without(players []string, player string) []string {
	return slices.DeleteFunc(players, func(other string) bool { return other == player })
}
